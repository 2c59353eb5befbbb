import type { Client } from 'viem'
import type { Header } from '../blocks.ts'
import { refusalOf } from '../node-errors.ts'
import { probe, type Answers, type Questions } from '../probe.ts'

const CONTRACTS_AT_ONCE = 25

/**
 * Probes contracts that strangers chose, with one entry of `questions` for each. They can burn more gas together than
 * the node gives a call, so a refused request is split.
 */
export async function probeStrangers<Q extends Questions>(
  client: Client,
  head: Header,
  questions: readonly Q[],
): Promise<Answers<Q>[]> {
  const answers: Answers<Q>[] = []
  for (let count = CONTRACTS_AT_ONCE; answers.length < questions.length;) {
    const some = questions.slice(answers.length, answers.length + count)
    try {
      answers.push(...((await probe(client, head, some)) as Answers<Q>[]))
    } catch (error) {
      if (some.length === 1 || refusalOf(error) === undefined) throw error
      count = Math.ceil(some.length / 2)
    }
  }
  return answers
}
