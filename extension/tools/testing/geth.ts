import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createClient, getAddress, http, publicActions, walletActions, type Address } from 'viem'
import { gethObstacle } from '../cli/geth-program.ts'
import { runGeth, type Fork } from '../cli/geth.ts'
import { freePort } from './port.ts'

/**
 * Why the tests on geth are skipped here, or '' if they run:
 * `describe.skipIf(NO_GETH)(onGeth('pays'), …)` in Vitest, and `test.skip(Boolean(NO_GETH), NO_GETH)` in Playwright.
 */
export const NO_GETH = gethObstacle() ?? ''

/** The title of a suite on geth. Vitest shows no reason for a skip, so the title carries it. */
export const onGeth = (title: string) => (NO_GETH ? `${title} (skipped: ${NO_GETH})` : title)

/** Runs a new chain on geth, on loopback and with no peers. `client` sends from its funded, unlocked account. */
export async function startGeth({
  fork = 'osaka' as Fork,
  args = [] as string[],
  chainId = 1337,
  funded = [] as Address[],
} = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'twofold-geth-'))
  const port = await freePort()
  const geth = await runGeth({ folder, port, fork, chainId, funded, args })
  const transport = http(geth.url, { retryCount: 0, timeout: 60_000 })
  const client = createClient({ transport, pollingInterval: 50, cacheTime: 0, account: getAddress(geth.developer) })
    .extend(publicActions)
    .extend(walletActions)
  async function stop() {
    await geth.stop()
    rmSync(folder, { recursive: true, force: true })
  }
  return { url: geth.url, port, client, stop }
}

export type Geth = Awaited<ReturnType<typeof startGeth>>
