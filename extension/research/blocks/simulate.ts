import { silent, type Report } from '../base/job.ts'
import { ParameterError, requireInteger, requireNumber } from '../base/parameters.ts'
import { seededRandom } from '../base/random.ts'
import { summarize } from '../base/statistics.ts'
import { mineBlocks, verifyBlocks, type MinedBlock, type VerifyTime } from './chain.ts'
import { checkNetwork, type BlockNetwork } from './networks.ts'

/** A scheme on a device: how long it takes to verify, in milliseconds, and what it adds to a transaction. */
export type BlockScheme = {
  device: string
  scheme: string
  verify: VerifyTime
  signatureBytes: number
  publicKeyBytes: number
}

/** What takes up block space. `none` is the paper's model: every scheme gets the same blocks. */
export type BlockSpace = 'none' | 'signature' | 'signature-and-key'

export type BlockPlan = {
  networks: BlockNetwork[]
  schemes: BlockScheme[]
  space: BlockSpace
  repetitions: number
  seed: number
}

export type BlockResult = BlockScheme & {
  network: string
  /** Per block; mean and standard deviation over the repetitions. */
  blockMs: VerifyTime
  transactionsPerBlock: { mean: number; sd: number }
  /** From found to verified, with the wait behind earlier blocks. */
  delayMs: number
  /** The rate that the chain can keep up, and what holds it there. */
  transactionsPerSecond: number
  limitedBy: 'block space' | 'arrivals' | 'verification'
}

/** Blocks in memory at once, and transactions placed for one network: a few minutes' work. */
const MOST_BLOCKS = 1_000_000
const MOST_TRANSACTIONS = 5e9

export function checkBlockPlan({ networks, schemes, space, repetitions, seed }: BlockPlan): void {
  requireInteger('Repetitions', repetitions, 2, 100_000)
  requireInteger('The seed', seed, 0, Number.MAX_SAFE_INTEGER)
  if (!['none', 'signature', 'signature-and-key'].includes(space)) {
    throw new ParameterError(`Block space must be none, signature or signature-and-key, not “${space}”.`)
  }
  if (networks.length === 0) throw new ParameterError('Choose at least one network.')
  if (schemes.length === 0) throw new ParameterError('There is no scheme with a verification time to simulate.')
  for (const { scheme, verify, signatureBytes, publicKeyBytes } of schemes) {
    requireNumber(`${scheme}: the mean verification time in ms`, verify.mean, 0, 1e7)
    requireNumber(`${scheme}: the deviation of the verification time in ms`, verify.sd, 0, 1e7)
    requireNumber(`${scheme}: the signature length`, signatureBytes, 0, 1e8)
    requireNumber(`${scheme}: the public key length`, publicKeyBytes, 0, 1e8)
  }
  for (const network of networks) {
    checkNetwork(network)
    const blocks = repetitions * network.blocksPerRepetition
    const perBlock = Math.min(network.blockLimit / network.meanWeight, network.arrivalsPerSecond * network.blockSeconds)
    if (blocks > MOST_BLOCKS || blocks * perBlock > MOST_TRANSACTIONS) {
      throw new ParameterError(
        `${network.name}: a run may have 1 million blocks and 5 billion transactions. Use fewer repetitions, or fewer or smaller blocks.`,
      )
    }
  }
}

function extraWeight(network: BlockNetwork, scheme: BlockScheme, space: BlockSpace): number {
  if (space === 'none') return 0
  const bytes = scheme.signatureBytes + (space === 'signature-and-key' ? scheme.publicKeyBytes : 0)
  return (bytes - network.replacedBytes) * network.weightPerByte
}

function meanAndSd(values: number[]) {
  const { mean, sd } = summarize(values)
  return { mean, sd }
}

function verifyChains(
  network: BlockNetwork,
  scheme: BlockScheme,
  chains: MinedBlock[][],
  extra: number,
  seed: number,
): BlockResult {
  const random = seededRandom(seed, `${network.name}/${scheme.device}/${scheme.scheme}`)
  const verified = chains.map((blocks) => verifyBlocks(blocks, scheme.verify, random))
  const transactionsPerBlock = meanAndSd(
    chains.map((blocks) => blocks.reduce((sum, { transactions }) => sum + transactions, 0) / blocks.length),
  )
  // Where blocks have room to spare, the pool cannot grow, and in the long run all that arrives is carried.
  const roomy = network.blockLimit / (network.meanWeight + extra) > network.arrivalsPerSecond * network.blockSeconds
  const carried = roomy ? network.arrivalsPerSecond : transactionsPerBlock.mean / network.blockSeconds
  const verifiable = 1000 / scheme.verify.mean
  return {
    ...scheme,
    network: network.name,
    blockMs: meanAndSd(verified.map(({ verifyMs }) => verifyMs)),
    transactionsPerBlock,
    delayMs: summarize(verified.map(({ delayMs }) => delayMs)).mean,
    transactionsPerSecond: Math.min(carried, verifiable),
    limitedBy: verifiable < carried ? 'verification' : roomy ? 'arrivals' : 'block space',
  }
}

/** Simulates every scheme on every network. The same plan gives the same figures, whatever else is in it. */
export function simulateBlocks(plan: BlockPlan, report: Report<BlockResult> = silent): BlockResult[] {
  checkBlockPlan(plan)
  const rows: BlockResult[] = []
  for (const [index, network] of plan.networks.entries()) {
    // Schemes of one weight meet the same blocks, so that their rows differ by the scheme and not by luck.
    const extras = plan.schemes.map((scheme) => extraWeight(network, scheme, plan.space))
    const distinct = [...new Set(extras)]
    for (const [step, extra] of distinct.entries()) {
      const random = seededRandom(plan.seed, network.name)
      const chains = Array.from({ length: plan.repetitions }, (_, repetition) => {
        const done = index + (step + repetition / plan.repetitions) / distinct.length
        report.progress({ done, total: plan.networks.length, label: network.name })
        return mineBlocks(network, extra, random)
      })
      for (const scheme of plan.schemes.filter((_, position) => extras[position] === extra)) {
        rows.push(verifyChains(network, scheme, chains, extra, plan.seed))
        report.row(rows.at(-1)!)
      }
    }
  }
  return rows
}
