import { decodeFunctionResult, encodeFunctionData } from 'viem'
import { sharedAddresses } from '../../../contracts/dist/addresses.ts'
import { accountAbi, factoryAbi } from '../../../contracts/dist/v2.ts'
import { choiceId, isRootChoice, KEY_CHOICES } from './choice.ts'
import type { ContractVersion, Errors, Views } from './contract-version.ts'
import { DEVICE_SLOTS } from './device.ts'
import { calldata } from './v2-calldata.ts'
import { events } from './v2-events.ts'
import measured from './v2-gas.json' with { type: 'json' }
import { hashes } from './v2-hashes.ts'
import { addressOf, factory, markOf, originOf, storage } from './v2-storage.ts'
import { DEVICE_VERIFIER, VERIFIER_ADDRESSES } from './verifiers.ts'

// Version 2 of the contracts, whose source is in contracts/v2/.

const STATE = { abi: accountAbi, functionName: 'state' } as const

const views: Views = {
  state: {
    data: encodeFunctionData(STATE),
    words: 8 + 3 * DEVICE_SLOTS,
    decode(data) {
      const [origin, keysHash, counter, keysMark, lastMark, epoch, closed, recoveryReadyAt, devices] =
        decodeFunctionResult({ ...STATE, data })
      return {
        firstKeysHash: origin,
        keysHash,
        nonce: BigInt(counter),
        keysMark: markOf(keysMark),
        lastMark: markOf(lastMark),
        epoch,
        closed,
        recoveryReadyAt,
        devices: devices.map((device) => (device.mark === 0n ? null : { ...device, mark: markOf(device.mark) })),
      }
    },
  },
  deployedMark: {
    data: encodeFunctionData({ abi: factoryAbi, functionName: 'deployedMark' }),
    decode: (answer) => markOf(BigInt(answer)),
  },
}

/** Those that it shares with version 1 have their sentences there. */
const errors: Errors = {
  abi: accountAbi.filter(({ type }) => type === 'error'),
  sentences: {
    WrongCounter: 'its nonce is not the next one of the account',
    WrongEpoch: "the account's keys have changed since it was signed",
    InvalidOwnerSignature: "the owner's signature is not valid",
    UnknownDevice: 'the device key that signed it is not registered, or has been revoked',
    LeafUsed: 'its device key has signed a later payment since',
    ExpressClosed: 'the account accepts no device keys',
    RecoveryRequired: 'an owner outside the vault needs recovery keys',
  },
}

export const VERSION_2: ContractVersion = {
  version: 2,
  factory,
  contracts: [
    DEVICE_VERIFIER,
    { name: 'Passkey', address: sharedAddresses.Passkey, title: 'passkey verifier' },
    { name: 'Factory 2', address: factory, title: 'account factory of version 2' },
  ],
  verifiers: VERIFIER_ADDRESSES,
  ownerKind: 'key',
  choices: KEY_CHOICES.filter(isRootChoice),
  hasTerms: true,
  originOf,
  addressOf,
  hashes,
  calldata,
  views,
  storage,
  events,
  errors,
  gas: {
    // This is Calls.sol's CALL_OVERHEAD.
    callReserve: 45_000n,
    ofTransfer: (choice) => measured[choiceId(choice) as keyof typeof measured],
  },
}
