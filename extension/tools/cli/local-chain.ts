import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { createTestClient, createWalletClient, http } from 'viem'
import { mnemonicToAccount } from 'viem/accounts'
import { TwofoldError } from '../../core/base/errors.ts'
import type { Sender } from '../../core/chain/sending.ts'
import { anvilProgram } from './anvil-program.ts'
import { startChild, untilAnswered, type Child } from './child.ts'
import { runGeth } from './geth.ts'

export const CHAIN_ID = 31337

/** An account of Anvil's public test phrase. The first ten are funded on either chain. */
const testAccount = (addressIndex: number) => mnemonicToAccount(`${'test '.repeat(11)}junk`, { addressIndex })

type Node = Child & { url: string }
export type LocalChain = Node & { deployer: Sender }

const transportTo = (url: string) => http(url, { retryCount: 0, timeout: 60_000 })

async function startAnvil(folder: string, port: number): Promise<Node> {
  mkdirSync(folder, { recursive: true })
  const anvil = startChild(await anvilProgram(), [
    ...['--host', '127.0.0.1', '--port', `${port}`, '--chain-id', `${CHAIN_ID}`, '--enable-tx-gas-limit', '--quiet'],
    ...['--state', join(folder, 'state.json'), '--state-interval', '5', '--timestamp', genesisTime(folder)],
  ])
  const url = `http://127.0.0.1:${port}`
  const control = createTestClient({ transport: transportTo(url), mode: 'anvil' })
  // Doubles as the wait for Anvil. Its clock would otherwise start from the genesis time, and deadlines would be off.
  const setClock = () => control.request({ method: 'evm_setTime', params: [now()] } as never)
  await untilAnswered(anvil, setClock, { name: 'Anvil', folder })
  return { ...anvil, url }
}

function startAmsterdam(folder: string, port: number): Promise<Node> {
  const funded = Array.from({ length: 10 }, (_, i) => testAccount(i).address)
  return runGeth({ folder, port, fork: 'amsterdam', chainId: CHAIN_ID, funded, archive: true })
}

/** The chains that `--chain` names. Each has a folder of its own, so that trying one leaves the other whole. */
export const CHAINS = {
  anvil: { title: 'Anvil', folder: 'chain', start: startAnvil },
  amsterdam: { title: "geth with Amsterdam's rules", folder: 'amsterdam', start: startAmsterdam },
}

export type ChainName = keyof typeof CHAINS

/** Starts a chain on loopback, with the blocks, receipts and state that an earlier run left under `data`. */
export async function startLocalChain(name: ChainName, data: string, port: number): Promise<LocalChain> {
  await requireFreePort(port)
  const node = await CHAINS[name].start(join(data, CHAINS[name].folder), port)
  // The tenth account deploys, since people try the first ones in the wallet.
  const deployer = createWalletClient({
    transport: transportTo(node.url),
    pollingInterval: 50,
    account: testAccount(9),
  })
  return { ...node, deployer }
}

const now = () => Math.floor(Date.now() / 1000)

/**
 * Anvil makes a genesis block at every start, also when it loads a chain. Unless that block has the same time, its
 * hash differs, and the wallet takes the chain for a new one.
 */
function genesisTime(folder: string): string {
  const file = join(folder, 'genesis-time')
  if (!existsSync(file) || !existsSync(join(folder, 'state.json'))) writeFileSync(file, `${now()}`)
  return readFileSync(file, 'utf8').trim()
}

function requireFreePort(port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const probe = createServer().listen(port, '127.0.0.1', () => probe.close(() => resolve()))
    probe.on('error', (cause: NodeJS.ErrnoException) => {
      const reason =
        cause.code === 'EADDRINUSE' ? 'is taken, perhaps by another local chain' : `is refused (${cause.code})`
      reject(new TwofoldError(`Port ${port} ${reason}. Stop that program, or choose a port with --port.`, { cause }))
    })
  })
}
