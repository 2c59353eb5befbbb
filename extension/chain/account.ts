import { decodeFunctionResult, encodeFunctionData, type Address, type Client, type Hex } from 'viem'
import { call } from 'viem/actions'
import { accountAbi } from '../../contracts/dist/abi.ts'
import { reading, view, type Question } from './probe.ts'

export interface AccountState {
  firstKeysHash: Hex
  keysHash: Hex
  nonce: bigint
  /** Where the event of the keys in force is, and that of the last operation. See marks.ts. */
  keysMark: bigint
  lastMark: bigint
}

const STATE = { abi: accountAbi, functionName: 'state' } as const

function decodeState(data: Hex | null | undefined): AccountState | null {
  if (!data) return null
  const [firstKeysHash, keysHash, nonce, keysMark, lastMark] = decodeFunctionResult({ ...STATE, data })
  return { firstKeysHash, keysHash, nonce, keysMark, lastMark }
}

/** Null if the account has not been created: its first keys then rule, and its nonce is 0. */
export async function readAccount(
  client: Client,
  account: Address,
  blockNumber?: bigint,
): Promise<AccountState | null> {
  const { data } = await call(client, { to: account, data: encodeFunctionData(STATE), blockNumber, batch: false })
  return decodeState(data)
}

/** The same as a question of a probe. */
export function accountState(account: Address): Question<AccountState | null> {
  return reading(view(account, encodeFunctionData(STATE), 5), decodeState)
}

/** The nonce that the account's next operation must have. */
export async function accountNonce(client: Client, account: Address): Promise<bigint> {
  return (await readAccount(client, account))?.nonce ?? 0n
}
