import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { createTestClient, createWalletClient, http } from 'viem'
import { mnemonicToAccount } from 'viem/accounts'
import { foundryBinary } from '../../contracts/tools/foundry.ts'
import type { Sender } from '../chain/deploy.ts'
import { TwofoldError } from '../protocol/errors.ts'
import { startChild, type Child } from './child.ts'

export const CHAIN_ID = 31337

// Anvil's public test phrase. Its tenth account deploys, since people try the first ones in the wallet.
const DEPLOYER = mnemonicToAccount(`${'test '.repeat(11)}junk`, { addressIndex: 9 })

export type LocalChain = Child & { url: string; deployer: Sender }

/** Starts Anvil on loopback, with the blocks, receipts and state that an earlier run left in `folder`. */
export async function startLocalChain(folder: string, port: number): Promise<LocalChain> {
  await requireFreePort(port)
  mkdirSync(folder, { recursive: true })
  const anvil = startChild(foundryBinary('anvil'), [
    ...['--host', '127.0.0.1', '--port', `${port}`, '--chain-id', `${CHAIN_ID}`, '--enable-tx-gas-limit', '--quiet'],
    ...['--state', join(folder, 'state.json'), '--state-interval', '5', '--timestamp', genesisTime(folder)],
  ])
  const url = `http://127.0.0.1:${port}`
  const options = { transport: http(url, { retryCount: 0, timeout: 60_000 }), pollingInterval: 50 }
  const control = createTestClient({ ...options, mode: 'anvil' })
  // Doubles as the wait for Anvil. Its clock would otherwise start from the genesis time, and deadlines would be off.
  const setClock = () => control.request({ method: 'evm_setTime', params: [now()] } as never)
  while (
    !(await setClock().then(
      () => true,
      () => false,
    ))
  ) {
    if (!anvil.running()) {
      throw new TwofoldError(`Anvil did not start:\n${await anvil.ended}\nTo begin a new chain, delete ${folder}.`)
    }
    await sleep(100)
  }
  return { ...anvil, url, deployer: createWalletClient({ ...options, account: DEPLOYER }) }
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
