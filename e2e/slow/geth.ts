import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { createClient, http, publicActions, walletActions } from 'viem'
import { startChild } from '../../extension/cli/child.ts'
import { cachePath, findProgram } from '../../wasm/build/system.ts'
import { freePort, mustRun } from '../support/command.ts'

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

/** Runs `geth --dev` in memory, on loopback and with no peers. `client` sends from its funded developer account. */
export async function startGeth() {
  const port = await freePort()
  const geth = startChild(await buildGeth(), [
    ...['--dev', '--nodiscover', '--maxpeers', '0', '--nat', 'none', '--ipcdisable'],
    ...['--http', '--http.addr', '127.0.0.1', '--http.port', `${port}`, '--http.api', 'eth,net,web3'],
  ])
  const url = `http://127.0.0.1:${port}`
  const options = { transport: http(url, { retryCount: 0 }), pollingInterval: 50, cacheTime: 0 }
  let accounts = []
  await expect(async () => {
    if (geth.running()) accounts = await createClient(options).request({ method: 'eth_accounts' })
  }).toPass({ timeout: 60_000 })
  if (!geth.running()) throw new Error(`geth did not start:\n${await geth.ended}`)
  const client = createClient({ ...options, account: accounts[0] })
    .extend(publicActions)
    .extend(walletActions)
  return { url, client, stop: geth.stop }
}
