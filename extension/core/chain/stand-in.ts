import { bytesToHex, getAddress, maxUint64, type Address, type Hex } from 'viem'
import { findScheme } from '../../../wasm/schemes.ts'
import { operationTransaction } from '../protocol/calldata.ts'
import { choiceId, CLASSICAL_CHOICE, type KeyChoice } from '../protocol/choice.ts'
import { generateKeys, type SigningKeys } from '../protocol/derive.ts'
import { buildKeys, choiceOf, signsWithEcdsa, type Keys } from '../protocol/keys.ts'
import { operationHash, type Action, type Operation } from '../protocol/operation.ts'
import { signEcdsa, signHash, type Signatures } from '../protocol/signatures.ts'
import { ecdsaKeySigner, signerOf } from '../protocol/signer.ts'
import type { Payload } from './transactions.ts'

// A node can only estimate an operation that is signed, and whoever has real signatures can execute the payment. So
// before Confirm, throwaway keys of the same kind sign in their place. They rule no account that holds anything.

export interface StandIn {
  keys: Keys
  sign(hash: Hex, withEcdsa: boolean): Promise<Signatures>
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
  return {
    keys: await buildKeys(choice, owner, randomBytes(publicKey)),
    sign: async (hash, withEcdsa) => ({
      ecdsa: withEcdsa ? await signEcdsa(hash, ecdsaKeySigner(ownerKey), owner) : '0x',
      pq: randomBytes(signature),
    }),
  }
}

async function makeStandIn(choice: KeyChoice): Promise<StandIn> {
  if (choice.protection === 'anchored') return anchoredStandIn(choice, await generateKeys(CLASSICAL_CHOICE))
  const signer = signerOf(await generateKeys(choice))
  return { keys: signer.keys, sign: (hash, withEcdsa) => signHash(hash, signer, { withEcdsa }) }
}

const made = new Map<string, StandIn>()

/** Keys of this choice, made once for each `role`. */
export async function standIn(choice: KeyChoice, role: 'present' | 'next' = 'present'): Promise<StandIn> {
  const id = `${role}/${choiceId(choice)}`
  if (!made.has(id)) made.set(id, await makeStandIn(choice))
  return made.get(id)!
}

/**
 * The transaction of an operation, with stand-ins for its keys. Its calls demand no minimum of gas, so that an estimate
 * is what it spends, and its deadline is far off, so that no node's clock matters.
 */
export async function standInTransaction(operation: Operation): Promise<Payload> {
  const signer = await standIn(choiceOf(operation.keys))
  let action: Action = operation.action
  let next: StandIn | undefined
  if (action.kind === 'batch') {
    action = { kind: 'batch', deadline: maxUint64, calls: action.calls.map((call) => ({ ...call, gas: 0n })) }
  } else if (action.kind === 'keyChange') {
    next = await standIn(choiceOf(action.next), 'next')
    action = { kind: 'keyChange', deadline: maxUint64, next: next.keys }
  }
  const unsigned = { ...operation, keys: signer.keys, action }
  const hash = operationHash(unsigned)
  const signatures = await signer.sign(hash, signsWithEcdsa(signer.keys))
  const nextSignatures = await next?.sign(hash, true)
  return { ...(await operationTransaction({ ...unsigned, signatures, nextSignatures })), value: 0n }
}
