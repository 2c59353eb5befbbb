import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { TwofoldError } from '../../core/base/errors.ts'
import { deployContracts } from '../../core/chain/deploy.ts'
import { InputError } from '../../core/input/errors.ts'
import { anvilProgram } from './anvil-program.ts'
import type { Child } from './child.ts'
import { openBrowser } from './demo-browser.ts'
import { gethProgram } from './geth-program.ts'
import { catchInterruption } from './interruption.ts'
import { CHAIN_ID, CHAINS, startLocalChain, type ChainName } from './local-chain.ts'

const LOCAL_PORT = '8545'

// This code runs from dist/lib/.
const DIST = join(fileURLToPath(import.meta.url), '..', '..')

const byHand = (builds: string) => `To load the wallet by hand:
  Chrome   open chrome://extensions, turn on Developer mode, press "Load unpacked" and choose
           ${join(builds, 'chrome')}
  Firefox  open about:debugging#/runtime/this-firefox, press "Load Temporary Add-on" and choose
           ${join(builds, 'firefox', 'manifest.json')}`

/**
 * `twofold start`: a local chain with the contracts, and a browser with the wallet, until Ctrl-C.
 * `builds` holds the extension's folders, chrome and firefox.
 */
export async function start(args: string[], builds: string = DIST): Promise<number> {
  const { values } = parseArgs({
    args,
    options: {
      chain: { type: 'string', default: 'anvil' },
      port: { type: 'string', default: LOCAL_PORT },
      data: { type: 'string', default: '.twofold' },
      'no-browser': { type: 'boolean' },
    },
  })
  const port = Number(values.port)
  if (!/^\d+$/.test(values.port) || port < 1 || port > 65_535)
    throw new InputError('--port takes a number from 1 to 65535.')
  const data = resolve(values.data)
  const name = values.chain.toLowerCase() as ChainName
  if (!Object.hasOwn(CHAINS, name)) throw new InputError(`--chain takes ${Object.keys(CHAINS).join(' or ')}.`)
  // Built or fetched before the signals are caught, so that Ctrl-C ends a wait of minutes at once.
  await (name === 'amsterdam' ? gethProgram() : anvilProgram())

  const interruption = catchInterruption()
  const children: Child[] = []
  try {
    const chain = await startLocalChain(name, data, port)
    children.push(chain)
    console.log(`The local chain (${CHAINS[name].title}, id ${CHAIN_ID}) is at ${chain.url}.`)
    console.log(`It and the browser profile are kept in ${data}.`)
    if (port !== Number(LOCAL_PORT)) console.log("Give the wallet's Local network that address, under Networks.")
    const { factory } = await deployContracts(chain.deployer)
    console.log(`The contracts are deployed. Factory: ${factory}`)

    const browser = values['no-browser']
      ? { obstacle: 'No browser was asked for.' }
      : openBrowser(join(builds, 'chrome'), join(data, 'profile'))
    if ('obstacle' in browser) console.log(`\n${browser.obstacle} ${byHand(builds)}\n`)
    else {
      children.push(browser)
      console.log('Opening the wallet in a browser…')
      const obstacle = await Promise.race([
        browser.shown.then(
          () => '',
          () => 'The browser did not load the extension.',
        ),
        browser.ended.then((output) => `The browser ended at once:\n${output}\n`),
        interruption.asked,
      ])
      if (obstacle && !(await interruption.explains())) console.log(`\n${obstacle} ${byHand(builds)}\n`)
      else {
        void browser.ended.then(async () => {
          if (await interruption.explains()) return
          if (chain.running()) console.log('The browser has closed. The chain runs on.')
        })
      }
    }
    console.log('Ready. Press Ctrl-C to stop.')

    const output = await Promise.race([interruption.asked, chain.ended])
    if (output !== undefined) throw new TwofoldError(`The local chain stopped by itself.\n${output}`)
  } catch (error) {
    if (!(await interruption.explains())) throw error
  } finally {
    await Promise.all(children.map((child) => child.stop()))
  }
  console.log('\nStopped. The next start continues from here.')
  return 0
}
