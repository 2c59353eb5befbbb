// The tuned LMS verifier and its reference on one Anvil.
import { hexToBytes } from 'viem'
import { beforeAll } from 'vitest'
import { compiled } from '../../../tools/compiled.ts'
import { lmsVerifierInitCode } from '../../lms/verifier.ts'
import { ACCEPTED, REFUSED, useAnvil } from './chain.ts'

const ANSWERS = { [ACCEPTED.padEnd(66, '0')]: true, [REFUSED.padEnd(66, '0')]: false }

/** True or false for the two exact answers, and any other return data as it is. */
export const verdictOf = (answer) => ANSWERS[answer] ?? answer

/** Starts Anvil for the enclosing suite, with both verifiers on it. */
export function useLmsVerifiers() {
  const chain = useAnvil()
  const addresses = { tuned: undefined, reference: undefined }

  async function send(request) {
    const hash = await chain.client.sendTransaction({ gas: 3_000_000n, ...request })
    return chain.client.waitForTransactionReceipt({ hash })
  }

  beforeAll(async () => {
    addresses.tuned = (await send({ data: lmsVerifierInitCode() })).contractAddress
    addresses.reference = (await send({ data: compiled('LmsReference').initCode })).contractAddress
  })

  const verdict = async (kind, data, options = {}) =>
    verdictOf((await chain.client.call({ to: addresses[kind], data, ...options })).data)

  /** What a transaction to the verifier uses, beyond its base price and its calldata. */
  async function executionGas(kind, data) {
    const { gasUsed } = await send({ to: addresses[kind], data })
    return Number(gasUsed) - hexToBytes(data).reduce((gas, byte) => gas + (byte ? 16 : 4), 21_000)
  }

  return Object.assign(chain, { addresses, verdict, executionGas })
}
