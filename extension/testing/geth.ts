import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createClient, http, publicActions, walletActions } from 'viem'
import { freePort, mustRun } from '../../e2e/support/command.ts'
import { cachePath, findProgram } from '../../wasm/build/system.ts'
import { startChild } from '../cli/child.ts'

const VERSION = 'v1.17.11'

async function buildGeth(): Promise<string> {
  const folder = cachePath(`geth-${VERSION}`)
  if (!existsSync(join(folder, 'geth'))) {
    if (!findProgram('go')) throw new Error('This check builds geth from source, and needs Go: see https://go.dev/dl/.')
    console.log(`Building geth ${VERSION} into ${folder} (once; it takes a few minutes)`)
    const source = `github.com/ethereum/go-ethereum/cmd/geth@${VERSION}`
    await mustRun(['nice', 'go', 'install', source], { env: { GOBIN: folder, CGO_ENABLED: '0' } })
  }
  return join(folder, 'geth')
}

const FORKS = { osaka: [], amsterdam: ['--override.amsterdam', '0', '--dev.gaslimit', '200000000'] }

/** Runs `geth --dev` in memory, on loopback and with no peers. `client` sends from its funded developer account. */
export async function startGeth({ fork = 'osaka' as keyof typeof FORKS, args = [] as string[] } = {}) {
  const port = await freePort()
  const geth = startChild(await buildGeth(), [
    ...['--dev', '--nodiscover', '--maxpeers', '0', '--nat', 'none', '--ipcdisable', ...FORKS[fork], ...args],
    ...['--http', '--http.addr', '127.0.0.1', '--http.port', `${port}`, '--http.api', 'eth,net,web3'],
  ])
  const url = `http://127.0.0.1:${port}`
  const options = { transport: http(url, { retryCount: 0 }), pollingInterval: 50, cacheTime: 0 }
  let accounts
  while (
    !(accounts = await createClient(options)
      .request({ method: 'eth_accounts' })
      .catch(() => null))
  ) {
    if (!geth.running()) throw new Error(`geth did not start:\n${await geth.ended}`)
    await sleep(50)
  }
  const client = createClient({ ...options, account: accounts[0] })
    .extend(publicActions)
    .extend(walletActions)
  // geth answers "transaction indexing is in progress" until it has indexed a first block.
  const hash = await client.sendTransaction({ to: accounts[0], chain: null })
  while (geth.running() && !(await client.getTransactionReceipt({ hash }).catch(() => null))) await sleep(50)
  return { url, client, stop: geth.stop }
}
