import { concat, decodeFunctionResult, encodeFunctionData, zeroHash, type Address, type Hex } from 'viem'
import { accountAbi as abi } from '../../../contracts/dist/v2.ts'
import { OWNER_KINDS, type Keys, type RecoveryTerms } from './keys.ts'
import type { OutsideOwner } from './outside-owner.ts'
import type { Transaction } from './records.ts'
import { signHash } from './signatures.ts'
import type { Signer } from './signer.ts'
import { authorization, throughFactory } from './v2-calldata.ts'
import { recoveryHash } from './v2-hashes.ts'
import { addressOf, originOf } from './v2-storage.ts'

// Recovery keys replace an account's keys after a delay. Neither the start nor the finish is an operation.

export interface RecoveryState {
  /** Null if nobody can recover the account. */
  terms: RecoveryTerms | null
  /** How many recoveries have been started. */
  starts: number
  /** The hash of the keys that a pending recovery would put in force. */
  pendingKeysHash: Hex | null
}

/** An account that has not been created has the terms of its address. */
export function recoveryBeforeCreation(terms: RecoveryTerms | undefined): RecoveryState {
  return { terms: terms?.delay ? terms : null, starts: 0, pendingKeysHash: null }
}

interface View<Answer> {
  data: Hex
  words: number
  decode(answer: Hex): Answer
}

export const RECOVERY_VIEW: View<RecoveryState> = {
  data: encodeFunctionData({ abi, functionName: 'recovery' }),
  words: 4,
  decode(data) {
    const [terms, starts, pending] = decodeFunctionResult({ abi, functionName: 'recovery', data })
    return {
      terms: terms.keysHash === zeroHash ? null : terms,
      starts,
      pendingKeysHash: pending === zeroHash ? null : pending,
    }
  },
}

export const OUTSIDE_OWNER_VIEW: View<OutsideOwner | null> = {
  data: encodeFunctionData({ abi, functionName: 'outsideOwner' }),
  words: 4,
  decode(data) {
    const { kind, owner, x, y } = decodeFunctionResult({ abi, functionName: 'outsideOwner', data })
    if (OWNER_KINDS[kind] === 'passkey') return { kind: 'passkey', point: concat([x, y]) }
    return OWNER_KINDS[kind] === 'hardware' ? { kind: 'hardware', address: owner } : null
  },
}

export interface RecoveryStart {
  chainId: number
  firstKeys: Keys
  epoch: number
  /** `starts`, as the account has it. */
  counter: number
  deadline: bigint
  /** The terms that hold once it has finished. */
  recovery: RecoveryTerms
}

/** The transaction that starts a recovery to the keys of `next`, and creates the account if need be. Anyone can send it. */
export async function signRecoveryStart(rescuer: Signer, next: Signer, start: RecoveryStart): Promise<Transaction> {
  const { chainId, firstKeys, epoch, counter, deadline, recovery } = start
  const account = addressOf(originOf(firstKeys))
  const hash = recoveryHash(chainId, { account, epoch, counter: BigInt(counter), deadline, keys: next.keys, recovery })
  const signedBy = async (signer: Signer): ReturnType<typeof authorization> =>
    authorization(signer.keys, await signHash(hash, signer), true)
  const args = [epoch, counter, Number(deadline), recovery, await signedBy(next), await signedBy(rescuer)] as const
  return throughFactory(firstKeys, encodeFunctionData({ abi, functionName: 'startRecovery', args }))
}

export function recoveryFinish(account: Address): Transaction {
  return { to: account, data: encodeFunctionData({ abi, functionName: 'finishRecovery' }) }
}
