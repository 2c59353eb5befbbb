import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createClient, http, numberToHex, parseEther, zeroHash, type Address } from 'viem'
import { run } from '../../../wasm/build/system.ts'
import { startChild, untilAnswered, type Child } from './child.ts'
import { gethProgram } from './geth-program.ts'

/** What each fork changes in geth's development genesis. Amsterdam's blocks must hold a deployment of 38 million gas. */
const FORKS = {
  osaka: { config: {}, gasLimit: 60_000_000 },
  amsterdam: { config: { amsterdamTime: 0 }, gasLimit: 200_000_000 },
}

export type Fork = keyof typeof FORKS

export interface GethOptions {
  /** Where the chain is kept. A chain that is there already goes on, with the fork, id and funds that it began with. */
  folder: string
  port: number
  fork: Fork
  chainId: number
  /** Addresses that a new chain funds, besides geth's own unlocked account. */
  funded?: readonly Address[]
  /** Writes every block's state to disk at once. Otherwise a geth that is killed forgets its last blocks. */
  archive?: boolean
  args?: readonly string[]
}

/** The account that `geth --dev` unlocks. Its key is public. */
const DEVELOPER = '71562b71999873db5b286df957af199ec94617f7'

/** By default geth holds recent state, its snapshot and its database's log in memory until it is stopped. */
const ARCHIVE = ['--state.scheme', 'hash', '--gcmode', 'archive', '--snapshot=false', '--db.engine', 'leveldb']

/** geth's own development genesis, which has the system contracts and the CREATE2 deployer, under our id and fork. */
async function genesisOf(program: string, { fork, chainId, funded = [] }: GethOptions): Promise<object> {
  const genesis = JSON.parse(await run(program, ['--dev', 'dumpgenesis']))
  // Development mode turns on the fork after Amsterdam, which would bring Amsterdam's opcode prices to Osaka too.
  delete genesis.config.bogotaTime
  Object.assign(genesis.config, FORKS[fork].config, { chainId })
  genesis.gasLimit = numberToHex(FORKS[fork].gasLimit)
  // The wallet tells a new chain from the one before by the hash of its first block.
  genesis.timestamp = numberToHex(Math.floor(Date.now() / 1000))
  genesis.alloc[DEVELOPER] = { balance: numberToHex(parseEther('1000000000000')) }
  for (const address of funded) genesis.alloc[address] = { balance: numberToHex(parseEther('10000')) }
  return genesis
}

/** Runs `geth --dev` on loopback, with no peers. It mines a block for each transaction. */
export async function runGeth(options: GethOptions): Promise<Child & { url: string; developer: Address }> {
  const { folder, port, fork, archive = false, args = [] } = options
  const program = await gethProgram()
  const storage = ['--datadir', folder, ...(archive ? ARCHIVE : [])]
  const begun = join(folder, 'begun')
  if (!existsSync(begun)) {
    const genesis = join(folder, 'genesis.json')
    mkdirSync(folder, { recursive: true })
    if (!existsSync(genesis)) writeFileSync(genesis, JSON.stringify(await genesisOf(program, options)))
    await run(program, [...storage, 'init', genesis])
    writeFileSync(begun, '')
  }

  const geth = startChild(program, [
    ...['--dev', '--dev.gaslimit', `${FORKS[fork].gasLimit}`, '--miner.gaslimit', `${FORKS[fork].gasLimit}`],
    ...['--nodiscover', '--maxpeers', '0', '--nat', 'none', '--ipcdisable'],
    ...['--http', '--http.addr', '127.0.0.1', '--http.port', `${port}`, '--http.api', 'eth,net,web3'],
    ...['--http.corsdomain', '*', ...storage, ...args],
  ])
  const url = `http://127.0.0.1:${port}`
  const client = createClient({ transport: http(url, { retryCount: 0 }) })
  const failure = { name: 'geth', folder }
  const developer: Address = `0x${DEVELOPER}`
  if ((await untilAnswered(geth, () => client.request({ method: 'eth_blockNumber' }), failure)) === '0x0') {
    await client.request({ method: 'eth_sendTransaction', params: [{ from: developer, to: developer }] } as never)
  }
  // geth answers "transaction indexing is in progress" until it has indexed a block after the first.
  await untilAnswered(geth, () => client.request({ method: 'eth_getTransactionReceipt', params: [zeroHash] }), failure)
  return { ...geth, url, developer }
}
