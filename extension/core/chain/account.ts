import { decodeFunctionResult, encodeFunctionData, numberToHex, type Address, type Client, type Hex } from 'viem'
import { call, getStorageAt } from 'viem/actions'
import { accountAbi } from '../../../contracts/dist/abi.ts'
import { versionOfAccount } from '../protocol/versions.ts'
import { reading, view, type Question } from './probe.ts'

export interface AccountState {
  firstKeysHash: Hex
  keysHash: Hex
  nonce: bigint
  /** Where the event of the keys in force is, and that of the last operation. See marks.ts. */
  keysMark: bigint
  lastMark: bigint
}

/** Account.sol's storage. The nonce is the lowest 64 bits of its slot. */
export const SLOTS = {
  firstKeysHash: numberToHex(0, { size: 32 }),
  laterKeysHash: numberToHex(1, { size: 32 }),
  nonce: numberToHex(2, { size: 32 }),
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

/** Whether a created account stands at an address. Any contract can name first keys, but only these give its address. */
export function isAccount(address: Address): Question<boolean> {
  return reading(view(address, encodeFunctionData(STATE)), (hash) => !!hash && !!versionOfAccount(address, hash))
}

/** The nonce as the account's storage has it: a second answer, by another method than `readAccount`. */
export async function storedNonce(client: Client, account: Address): Promise<bigint> {
  return BigInt.asUintN(64, BigInt((await getStorageAt(client, { address: account, slot: SLOTS.nonce })) ?? 0))
}

/** The nonce that the account's next operation must have. */
export async function accountNonce(client: Client, account: Address): Promise<bigint> {
  return (await readAccount(client, account))?.nonce ?? 0n
}
