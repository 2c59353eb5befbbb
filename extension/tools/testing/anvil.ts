import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createTestClient, http, publicActions, walletActions } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { foundry } from 'viem/chains'
import { foundryBinary } from '../../../contracts/tools/foundry.ts'

/** Anvil's tenth well-known account, so that tests may use the first ones as owners and payees. */
export const FUNDER_KEY = '0x2a871d0798f97d79848a013d4936a73bf4cc922c825d33c1cf7073dff6d409c6'

/** Starts Anvil on a free loopback port. `client` reads, writes as a funded account, and has the test actions. */
export async function startAnvil({ chainId = 31337, port = 0, args = [] as string[] } = {}) {
  const flags = ['--host', '127.0.0.1', '--port', `${port}`, '--chain-id', `${chainId}`, '--enable-tx-gas-limit']
  const child = spawn(foundryBinary('anvil'), [...flags, ...args], { stdio: ['ignore', 'pipe', 'inherit'] })
  const kill = () => child.kill('SIGKILL')
  process.once('exit', kill)
  const exited = once(child, 'exit')
  const url = await new Promise<string>((resolve, reject) => {
    let banner = ''
    child.stdout.on('data', function read(chunk) {
      const address = /Listening on (127\.0\.0\.1:\d+)\s/.exec((banner += chunk))?.[1]
      if (!address) return
      child.stdout.off('data', read).resume()
      resolve(`http://${address}/`)
    })
    exited.then(() => reject(new Error('Anvil ended before it listened.')), reject)
  })
  const client = createTestClient({
    mode: 'anvil',
    chain: { ...foundry, id: chainId },
    account: privateKeyToAccount(FUNDER_KEY),
    transport: http(url, { timeout: 60_000, retryCount: 0 }),
    pollingInterval: 20,
    cacheTime: 0,
  })
    .extend(publicActions)
    .extend(walletActions)
  async function stop() {
    process.off('exit', kill)
    kill()
    await exited
  }
  return { url, port: Number(new URL(url).port), client, stop }
}

export type Anvil = Awaited<ReturnType<typeof startAnvil>>
