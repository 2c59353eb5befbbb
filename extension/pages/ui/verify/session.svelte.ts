import type { Network } from '../../../background/api/views.ts'
import { WrongChainError } from '../../../core/chain/node-errors.ts'
import { connect } from '../../../core/chain/node.ts'
import { checkEvidence, readEvidence } from '../../../core/chain/verify/evidence.ts'
import { inspectTransaction, parseGivenKey, type Evidence, type Inspection } from '../../../core/chain/verify/index.ts'
import { usualCoin } from '../../../core/input/coin.ts'
import { attempt, InputError } from '../../../core/input/errors.ts'
import { parseRpcUrl } from '../../../core/input/rpc-url.ts'
import { parseTxHash } from '../../../core/input/tx-hash.ts'
import type { EnsNames } from '../ens-names.svelte.ts'
import { errorText } from '../format.ts'
import { namesFromNode, namesFromWallet } from './names.ts'
import { isOwnKey, nodeOptions, walletNetworks } from './wallet.ts'

export type Report = Inspection & { network: string; coin: string; names?: EnsNames }

const OWN_KEY =
  'This is one of your private keys, not a transaction hash. It was not sent to the node. Never paste or share it.'

function problemOf(result: unknown): string | undefined {
  return result instanceof InputError ? result.message : undefined
}

/** The verifier's form and its latest answer. An answer never outlives a change to what it was made from. */
export class Session {
  source = $state<'node' | 'file'>('node')
  hash = $state('')
  keyText = $state('')
  networks = $state.raw<Network[]>([])
  /** A chain id among `networks`, `other` for the node at `rpcUrl`, or null before a choice. */
  choice = $state<number | 'other' | null>(null)
  rpcUrl = $state('')
  /** Whether the wallet's networks have been read. */
  ready = $state(false)

  busy = $state(false)
  problems = $state<{ hash?: string; key?: string; network?: string; rpcUrl?: string; other?: string }>({})
  report = $state.raw<Report | null>(null)

  evidence: Evidence | null = null
  #run = 0

  async start(hash = ''): Promise<void> {
    this.hash = hash
    const { network, networks } = await walletNetworks().catch(() => ({ network: null, networks: [] }))
    this.networks = networks
    this.choice = network?.chainId ?? (networks.length > 0 ? null : 'other')
    this.ready = true
    if (hash && network) await this.verify()
  }

  /** Also disowns a check that is still running. */
  clear(): void {
    this.#run++
    this.busy = false
    this.problems = {}
    this.report = null
  }

  async openEvidence(file: Uint8Array): Promise<void> {
    this.evidence = readEvidence(file)
    await this.verify()
  }

  async verify(): Promise<void> {
    this.clear()
    const run = this.#run
    const key = this.keyText.trim()
    if (key) this.problems.key = problemOf(attempt(() => parseGivenKey(key)))
    this.busy = true
    try {
      const report = await (this.source === 'node' ? this.#askNode(key, run) : this.#checkFile(key))
      if (run === this.#run) this.report = report
    } catch (error) {
      if (run === this.#run) this.problems.other = errorText(error)
    } finally {
      if (run === this.#run) this.busy = false
    }
  }

  async #checkFile(key: string): Promise<Report | null> {
    const { evidence } = this
    if (!evidence) throw new InputError('Choose an evidence file first.')
    if (this.problems.key) return null
    const name = this.networks.find(({ chainId }) => chainId === evidence.chainId)?.name
    const network = name ? `${name} (chain ${evidence.chainId})` : `Chain ${evidence.chainId}`
    return {
      verification: await checkEvidence(evidence, key),
      evidence: null,
      network,
      coin: this.#coinOf(evidence.chainId),
    }
  }

  async #askNode(key: string, run: number): Promise<Report | null> {
    const network = this.networks.find(({ chainId }) => chainId === this.choice)
    const hash = attempt(() => parseTxHash(this.hash))
    const rpcUrl = this.choice === 'other' ? attempt(() => parseRpcUrl(this.rpcUrl)) : network?.rpcUrl
    this.problems.hash = problemOf(hash)
    this.problems.rpcUrl = problemOf(rpcUrl)
    if (rpcUrl === undefined) this.problems.network = 'Choose the network on which the payment was made.'
    if (typeof hash !== 'string' || typeof rpcUrl !== 'string' || this.problems.key) return null

    const secret = await isOwnKey(hash)
    if (run !== this.#run) return null
    if (secret) {
      this.hash = ''
      this.problems.hash = OWN_KEY
      return null
    }
    const client = connect(rpcUrl, await nodeOptions())
    const inspection = await inspectTransaction(client, hash, key, {
      networkName: network?.name,
    })
    const { chainId } = inspection.verification
    // A payment on a test chain must not be shown under the name of a real one.
    if (network && chainId !== null && chainId !== network.chainId) throw new WrongChainError(network.chainId, chainId)
    const name = network ? `${network.name} (chain ${chainId})` : `Chain ${chainId}`
    const names = network ? namesFromWallet(network.chainId) : namesFromNode(client, chainId ?? 0)
    return { ...inspection, network: name, coin: this.#coinOf(chainId), names }
  }

  #coinOf(chainId: number | null): string {
    const network = this.networks.find((it) => it.chainId === chainId)
    return network?.coin ?? usualCoin(chainId ?? 0)
  }
}
