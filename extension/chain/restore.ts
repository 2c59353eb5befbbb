import { concat, hexToBytes, numberToHex, type Address, type Client, type Hex } from 'viem'
import { choiceId, DEFAULT_CHOICE, isDerivable, KEY_CHOICES } from '../protocol/choice.ts'
import { deriveChoices, phraseSeed, type SigningKeys } from '../protocol/derive.ts'
import { TwofoldError } from '../protocol/errors.ts'
import { accountAddress, choiceOf, keysHash } from '../protocol/keys.ts'
import { CONTRACT_VERSIONS, contractVersion, CURRENT_VERSION } from '../protocol/versions.ts'
import { readAccount } from './account.ts'

/** The search ends after this many unused indexes in a row. */
export const INDEX_GAP = 20
/** How far the search for a given address, or for the keys in force, goes. */
export const MAX_INDEXES = 200
export const MAX_GENERATIONS = 100
/** A node that calls every address used must not keep the search going for ever. */
const MAX_USED_INDEXES = 1000

const DERIVABLE = KEY_CHOICES.filter(isDerivable)

export interface PhraseAccount {
  address: Address
  version: number
  index: number
  first: SigningKeys
}

export interface LaterKeys {
  generation: number
  signer: SigningKeys
}

/** Every account that one index of a phrase can stand for. */
async function candidatesAt(seed: Uint8Array, index: number): Promise<PhraseAccount[]> {
  const candidates: PhraseAccount[] = []
  for (const contracts of CONTRACT_VERSIONS) {
    for (const first of await deriveChoices(seed, { index, generation: 0 }, DERIVABLE, contracts)) {
      candidates.push({ address: accountAddress(first.keys, contracts), version: contracts.version, index, first })
    }
  }
  return candidates
}

/**
 * Which addresses have a balance, a nonce or code, in one request: EXTCODEHASH is zero for no others (EIP-1052).
 * The code runs as a contract creation that is only simulated.
 */
async function whichAreUsed(client: Client, addresses: readonly Address[]): Promise<boolean[]> {
  const word = (value: number): Hex => numberToHex(value, { size: 2 })
  const data = concat([
    // PUSH20 address, EXTCODEHASH, ISZERO, ISZERO, PUSH2 i, MSTORE8
    ...addresses.map((address, i) => concat(['0x73', address, '0x3f151561', word(i), '0x53'])),
    // PUSH2 length, PUSH1 0, RETURN
    concat(['0x61', word(addresses.length), '0x6000f3']),
  ])
  const flags = hexToBytes(await client.request({ method: 'eth_call', params: [{ data }, 'latest'] }))
  if (flags.length !== addresses.length) throw new TwofoldError('This node cannot search for accounts. Try another.')
  return Array.from(flags, Boolean)
}

/**
 * The used accounts of a BIP-39 seed on this chain. Where only an index's fee address was used, it gives that index's
 * default account, so that the ETH there is not overlooked.
 */
export async function discoverAccounts(
  client: Client,
  seed: Uint8Array,
  onProgress?: (fraction: number) => void,
): Promise<PhraseAccount[]> {
  const found: PhraseAccount[] = []
  for (let index = 0, end = INDEX_GAP; index < Math.min(end, MAX_USED_INDEXES); index++) {
    const candidates = await candidatesAt(seed, index)
    const addresses = [candidates[0]!.first.keys.owner, ...candidates.map(({ address }) => address)]
    const [ownerUsed, ...used] = await whichAreUsed(client, addresses)
    const isDefault = ({ first, version }: PhraseAccount): boolean =>
      ownerUsed! && version === CURRENT_VERSION.version && choiceId(choiceOf(first.keys)) === choiceId(DEFAULT_CHOICE)
    const here = used.includes(true) ? candidates.filter((_, i) => used[i]) : candidates.filter(isDefault)
    if (here.length > 0) end = index + 1 + INDEX_GAP
    found.push(...here)
    onProgress?.((index + 1) / end)
  }
  return found
}

/** The account of a seed that has this address. It asks no node, so it also finds one that holds only tokens. */
export async function accountWithAddress(
  seed: Uint8Array,
  address: Address,
  onProgress?: (fraction: number) => void,
): Promise<PhraseAccount | null> {
  for (let index = 0; index < MAX_INDEXES; index++) {
    const match = (await candidatesAt(seed, index)).find((candidate) => candidate.address === address)
    if (match) return match
    onProgress?.((index + 1) / MAX_INDEXES)
  }
  return null
}

/** The later generation of an account's keys that has this hash. It needs no logs, only the account's state. */
export async function laterKeysWithHash(
  seed: Uint8Array,
  { index, version }: Pick<PhraseAccount, 'index' | 'version'>,
  hash: Hex,
): Promise<LaterKeys | null> {
  for (let generation = 1; generation < MAX_GENERATIONS; generation++) {
    const derived = await deriveChoices(seed, { index, generation }, DERIVABLE, contractVersion(version))
    const signer = derived.find(({ keys }) => keysHash(keys) === hash)
    if (signer) return { generation, signer }
  }
  return null
}

/** A phrase's used accounts on this chain, each with the keys in force: null if they are not from the phrase. */
export async function restoreAccounts(
  client: Client,
  phrase: string,
): Promise<(PhraseAccount & { nonce: bigint; inForce: LaterKeys | null })[]> {
  const seed = await phraseSeed(phrase)
  const restored = []
  for (const account of await discoverAccounts(client, seed)) {
    const state = await readAccount(client, account.address)
    const rotated = state && state.keysHash !== state.firstKeysHash
    const inForce = rotated
      ? await laterKeysWithHash(seed, account, state.keysHash)
      : { generation: 0, signer: account.first }
    restored.push({ ...account, nonce: state?.nonce ?? 0n, inForce })
  }
  return restored
}
