import {
  concat,
  decodeFunctionResult,
  encodeFunctionData,
  getContractAddress,
  getCreate2Address,
  numberToHex,
  type Address,
  type Hex,
} from 'viem'
import { accountAbi, factoryAbi } from '../../../contracts/dist/abi.ts'
import { proxyInitCodeHash, sharedAddresses } from '../../../contracts/dist/addresses.ts'
import { choiceId, KEY_CHOICES } from './choice.ts'
import type { ContractVersion, Errors, Storage, Views } from './contract-version.ts'
import { keysHash } from './keys.ts'
import measured from './transfer-gas.json' with { type: 'json' }
import { calldata } from './v1-calldata.ts'
import { events } from './v1-events.ts'
import { hashes } from './v1-hashes.ts'
import { VERIFIER_ADDRESSES } from './verifiers.ts'

// Version 1 of the contracts, whose source is in contracts/v1/.

const factory = sharedAddresses.Factory

export interface AddressTerms {
  factory: Address
  proxyInitCodeHash: Hex
}

export function addressOf(firstKeysHash: Hex, terms: AddressTerms): Address {
  return getCreate2Address({ from: terms.factory, salt: firstKeysHash, bytecodeHash: terms.proxyInitCodeHash })
}

const STATE = { abi: accountAbi, functionName: 'state' } as const

const views: Views = {
  state: {
    data: encodeFunctionData(STATE),
    words: 5,
    decode(data) {
      const [firstKeysHash, keysHash, nonce, keysMark, lastMark] = decodeFunctionResult({ ...STATE, data })
      return { firstKeysHash, keysHash, nonce, keysMark, lastMark }
    },
  },
  anchor: (nonce) => encodeFunctionData({ abi: accountAbi, functionName: 'anchors', args: [nonce] }),
  deployedMark: { data: encodeFunctionData({ abi: factoryAbi, functionName: 'deployedMark' }), decode: BigInt },
}

const word = (value: bigint): Hex => numberToHex(value, { size: 32 })

/** Account.sol's storage. The nonce is the lowest 64 bits of its slot. */
const SLOTS = { firstKeysHash: word(0n), laterKeysHash: word(1n), nonce: word(2n) }

const storage: Storage = {
  nonceSlot: SLOTS.nonce,
  nonceIn: (stored) => BigInt.asUintN(64, stored),
  withKeysReplaced(state, keys) {
    // Filling the other slot is part of what a key change costs.
    const slot = state.keysHash === state.firstKeysHash ? SLOTS.firstKeysHash : SLOTS.laterKeysHash
    return { [slot]: keysHash(keys) }
  },
  withKeysChanged: (keys) => ({ [SLOTS.laterKeysHash]: keysHash(keys) }),
  created(firstKeys, nonce) {
    // The code is ERC-1167's proxy for `Account`, which is the first contract that the factory made.
    const implementation = getContractAddress({ from: factory, nonce: 1n })
    return {
      code: concat(['0x363d3d373d3d3d363d73', implementation, '0x5af43d82803e903d91602b57fd5bf3']),
      stateDiff: { [SLOTS.firstKeysHash]: keysHash(firstKeys), [SLOTS.nonce]: word(nonce) },
    }
  },
}

const errors: Errors = {
  abi: accountAbi.filter(({ type }) => type === 'error'),
  sentences: {
    WrongNonce: 'its nonce is not the next one of the account',
    Expired: 'its deadline has passed',
    KeysNotInForce: 'its keys no longer rule the account',
    NotOwner: "only the owner's address may submit for an Anchored account",
    InvalidEcdsaSignature: 'the ECDSA signature is not valid',
    InvalidPostQuantumSignature: 'the post-quantum signature is not valid',
    UncommittedVerifierKey: 'the account did not commit to this expanded key',
    VerifierHasNoCode: 'the ML-DSA verifier is not deployed on this network',
    CallToSelf: 'an account cannot call itself',
    NotEnoughGas: 'it was given too little gas',
  },
}

export const VERSION_1: ContractVersion & AddressTerms = {
  version: 1,
  factory,
  proxyInitCodeHash,
  contracts: [{ name: 'Factory', address: factory, title: 'account factory' }],
  verifiers: VERIFIER_ADDRESSES,
  choices: KEY_CHOICES,
  hasTerms: false,
  originOf: keysHash,
  addressOf: (firstKeysHash) => addressOf(firstKeysHash, VERSION_1),
  hashes,
  calldata,
  views,
  storage,
  events,
  errors,
  gas: {
    // This is Account.sol's CALL_OVERHEAD.
    callReserve: 45_000n,
    ofTransfer: (choice) => measured[choiceId(choice) as keyof typeof measured],
  },
}
