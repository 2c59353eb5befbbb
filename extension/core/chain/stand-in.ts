import {
  bytesToHex,
  encodePacked,
  getAddress,
  hexToBytes,
  type Address,
  type Hex,
  type TypedDataDefinition,
} from 'viem'
import { loadLms, type KeyPair } from '../../../wasm/index.ts'
import { findScheme, LMS } from '../../../wasm/schemes.ts'
import { operationTransaction } from '../protocol/calldata.ts'
import { choiceId, CLASSICAL_CHOICE, type KeyChoice } from '../protocol/choice.ts'
import { generateKeys, type SigningKeys } from '../protocol/derive.ts'
import { buildKeys, choiceOf, signsWithEcdsa, type Keys, type OwnerKind } from '../protocol/keys.ts'
import {
  operationHash,
  typedOperation,
  type Action,
  type Operation,
  type SignedOperation,
} from '../protocol/operation.ts'
import { passkeyAddress, softwarePasskey } from '../protocol/passkey.ts'
import { signAsOwner, signEcdsa, signHash, type Signatures } from '../protocol/signatures.ts'
import { ecdsaKeySigner, signerOf, type HalfSigner, type Signer } from '../protocol/signer.ts'
import { LATEST_DEADLINE } from '../protocol/v2-terms.ts'
import { contractVersion } from '../protocol/versions.ts'
import type { Payload } from './transactions.ts'

// A node can only estimate an operation that is signed, and whoever has real signatures can execute the payment. So
// before Confirm, throwaway keys of the same kind sign in their place. They rule no account that holds anything.

export interface StandIn {
  keys: Keys
  owner: HalfSigner
  sign(hash: Hex, options: { withEcdsa: boolean; typed?: TypedDataDefinition }): Promise<Signatures>
}

function randomBytes(length: number): Hex {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(length)))
}

/** An address without code or funds. */
export function nobody(): Address {
  return getAddress(randomBytes(20))
}

/** The chain does not check an Anchored signature, so random bytes do, and no large scheme has to be loaded. */
async function anchoredStandIn(choice: KeyChoice, { keys: { owner }, ownerKey }: SigningKeys): Promise<StandIn> {
  const { publicKey, signature } = findScheme(choice.algorithm)!.lengths
  const signer = ecdsaKeySigner(ownerKey)
  return {
    keys: await buildKeys(choice, owner, randomBytes(publicKey)),
    owner: signer,
    sign: async (hash, { withEcdsa }) => ({
      ecdsa: withEcdsa ? await signEcdsa(hash, signer, owner) : '0x',
      pq: randomBytes(signature),
    }),
  }
}

/** A passkey costs more to check than an ordinary key, and far more on a chain without its precompile. */
function withOwnerOfKind(signer: Signer, ownerKind: OwnerKind | undefined): Signer {
  if (ownerKind !== 'passkey') return ownerKind ? { ...signer, keys: { ...signer.keys, ownerKind } } : signer
  const passkey = softwarePasskey()
  return { ...signer, keys: { ...signer.keys, ownerKind, owner: passkeyAddress(passkey.point) }, owner: passkey }
}

/** What a stand-in must have in common with the keys that it stands for. */
export type KeysKind = KeyChoice & { ownerKind?: OwnerKind }

export function kindOf(keys: Keys): KeysKind {
  return { ...choiceOf(keys), ownerKind: keys.ownerKind }
}

async function makeStandIn({ ownerKind, ...choice }: KeysKind, version: number): Promise<StandIn> {
  if (choice.protection === 'anchored') return anchoredStandIn(choice, await generateKeys(CLASSICAL_CHOICE))
  const signer = withOwnerOfKind(signerOf(await generateKeys(choice, undefined, contractVersion(version))), ownerKind)
  return { keys: signer.keys, owner: signer.owner, sign: (hash, options) => signHash(hash, signer, options) }
}

const made = new Map<string, StandIn>()

/** Keys of this kind, made once for each `role`. */
export async function standIn(kind: KeysKind, version: number, role: 'present' | 'next' = 'present'): Promise<StandIn> {
  const id = [role, version, choiceId(kind), kind.ownerKind ?? 'key'].join()
  if (!made.has(id)) made.set(id, await makeStandIn(kind, version))
  return made.get(id)!
}

/** A quarter of what a real signature tries. It is quicker to make, and takes a little more gas. */
const STAND_IN_TRIES = 2 ** 16

let deviceKey: (KeyPair & { nextLeaf: number }) | undefined

/** One leaf of a throwaway device key. */
async function standInLeaf(): Promise<{ publicKey: Hex; sign(hash: Hex): Hex }> {
  const lms = await loadLms()
  if (!deviceKey || deviceKey.nextLeaf === LMS.leaves) deviceKey = { ...lms.keygen(), nextLeaf: 0 }
  const { publicKey, secretKey } = deviceKey
  const leaf = deviceKey.nextLeaf++
  return {
    publicKey: bytesToHex(publicKey),
    sign: (hash) => bytesToHex(lms.sign(hexToBytes(hash), secretKey, leaf, { tries: STAND_IN_TRIES })),
  }
}

/** Its calls demand no minimum of gas, so that an estimate is what it spends. No node's clock has reached its deadline. */
function lenient(action: Action, next: StandIn | undefined): Action {
  const deadline = LATEST_DEADLINE
  if (action.kind === 'transfer') return action.deadline === undefined ? action : { ...action, deadline }
  if (action.kind === 'keyChange') return { kind: 'keyChange', deadline, next: next!.keys }
  if (action.kind === 'recoveryChange') return { ...action, deadline }
  return { kind: 'batch', deadline, calls: action.calls.map((call) => ({ ...call, gas: 0n })) }
}

/** The operation with stand-ins for its keys. A repayment becomes one wei for their owner, who is to submit it. */
export async function standInOperation(operation: Operation): Promise<SignedOperation> {
  const { version, action, terms, device } = operation
  const signer = await standIn(kindOf(operation.keys), version)
  const next = action.kind === 'keyChange' ? await standIn(kindOf(action.next), version, 'next') : undefined
  const leaf = device && (await standInLeaf())
  const unsigned: Operation = {
    ...operation,
    keys: signer.keys,
    action: lenient(action, next),
    terms: terms && { ...terms, gas: 0n, repayment: terms.repayment > 0n ? 1n : 0n, payer: signer.keys.owner },
    device: leaf && { slot: device.slot, publicKey: leaf.publicKey },
  }
  const [hash, typed] = [operationHash(unsigned), typedOperation(unsigned)]
  const signatures = leaf
    ? { ecdsa: await signAsOwner(signer.keys, signer.owner, hash, { unique: false, typed }), pq: leaf.sign(hash) }
    : await signer.sign(hash, { withEcdsa: signsWithEcdsa(signer.keys), typed })
  return { ...unsigned, signatures, nextSignatures: await next?.sign(hash, { withEcdsa: true, typed }) }
}

/**
 * Whether a call carries a message that these keys signed, as a Safe's or Permit2's does. Under a stand-in the account
 * would refuse it. Such a signature names its keys: the owner, and then the offset of the algorithm in a struct of six.
 */
export function carriesSignatureOf({ owner }: Keys, calls: readonly { data: Hex }[]): boolean {
  const named = encodePacked(['address', 'uint256'], [owner, 6n * 32n])
    .slice(2)
    .toLowerCase()
  return calls.some(({ data }) => data.toLowerCase().includes(named))
}

export async function payloadOf(operation: SignedOperation): Promise<Payload> {
  return { ...(await operationTransaction(operation)), value: 0n }
}

export async function standInTransaction(operation: Operation): Promise<Payload> {
  return payloadOf(await standInOperation(operation))
}
