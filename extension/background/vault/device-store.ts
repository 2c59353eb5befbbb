import { bytesToHex, hexToBytes, type Hex } from 'viem'
import * as z from 'zod/mini'
import { loadLms } from '../../../wasm/index.ts'
import { LMS } from '../../../wasm/schemes.ts'
import { TwofoldError } from '../../core/base/errors.ts'
import { storedHex } from '../../core/base/stored-shapes.ts'
import type { Scope } from '../../core/protocol/hashes.ts'
import type { DeviceKey } from '../../core/protocol/records.ts'
import { leafSigner, type HalfSigner } from '../../core/protocol/signer.ts'
import { aesGcm, fromBase64, randomBase64, toBase64 } from './cipher.ts'
import { decodeObject, stamp, type Format } from './format.ts'
import type { Guard, Sealer } from './guard.ts'

// This device's keys, one for each account and chain. Two signatures of one leaf let others forge. So a key and its
// next leaf are one record, that leaf only rises, and it rises on disk before a signature exists. The records lie
// outside the vault, so that no copy of the vault and no backup can bring an older one back.

/** Storage in which a change is one transaction, and has reached the disk when it resolves. */
export interface DurableArea {
  get(key: string): Promise<unknown>
  /** If `change` throws, nothing is stored. */
  update(key: string, change: (stored: unknown) => unknown): Promise<void>
  clear(): Promise<void>
}

export interface Device extends DeviceKey {
  nextLeaf: number
  /** Whether another copy of the key may have signed. It never signs again. */
  retired: boolean
}

interface DeviceRecord extends Device {
  iv: string
  /** Encrypted. */
  secret: string
  seal: string
}

export interface DeviceStore {
  /** Null also if the record is damaged, or was made under another vault. */
  get(scope: Scope): Promise<Device | null>
  /** Makes a new key in the place of the present one. */
  renew(scope: Scope, slot: number): Promise<Device>
  retire(scope: Scope, device: DeviceKey): Promise<void>
  /** Each of its signatures uses up a leaf, whatever becomes of the signature. */
  signer(scope: Scope, device: DeviceKey): DeviceKey & HalfSigner
  clear(): Promise<void>
}

const DEVICE: Format<DeviceRecord> = {
  what: "this device's key",
  version: 2,
  schema: z.object({
    slot: z.int(),
    publicKey: storedHex,
    nextLeaf: z.int(),
    retired: z.boolean(),
    iv: z.string(),
    secret: z.string(),
    seal: z.string(),
  }),
  whenDamaged: 'rebuild',
}

const keyOf = ({ account, chainId }: Scope): string => `device.${chainId}.${account.toLowerCase()}`

function sealedFields(
  scope: Scope,
  { slot, publicKey, nextLeaf, retired, iv, secret }: Omit<DeviceRecord, 'seal'>,
): unknown[] {
  return ['device record', keyOf(scope), slot, publicKey, nextLeaf, retired, iv, secret]
}

function closed({ seal }: Sealer, scope: Scope, record: Omit<DeviceRecord, 'seal'>): unknown {
  return stamp(DEVICE, { ...record, seal: seal(sealedFields(scope, record)) })
}

function opened({ fits }: Sealer, scope: Scope, stored: unknown): DeviceRecord | null {
  const record = decodeObject(DEVICE, stored)
  return record && fits(sealedFields(scope, record), record.seal) ? record : null
}

/** The cipher's key is the seal of a value that is stored nowhere, so only the unlocked vault gives it. */
function cipherOf(
  { seal }: Sealer,
  scope: Scope,
  { publicKey, iv }: { publicKey: Hex; iv: string },
): Parameters<typeof aesGcm>[1] {
  return {
    key: toBase64(hexToBytes(seal(['device cipher', keyOf(scope), publicKey]) as Hex)),
    iv,
    header: keyOf(scope),
  }
}

function publicPart({ slot, publicKey, nextLeaf, retired }: Device): Device {
  return { slot, publicKey, nextLeaf, retired }
}

export function createDeviceStore(area: DurableArea, guard: Guard): DeviceStore {
  /** The record as it was before its leaf rose. */
  async function reserveLeaf(sealer: Sealer, scope: Scope, { publicKey }: DeviceKey): Promise<DeviceRecord> {
    let reserved: DeviceRecord | undefined
    await area.update(keyOf(scope), (stored) => {
      const record = opened(sealer, scope, stored)
      if (record?.publicKey !== publicKey || record.retired || record.nextLeaf >= LMS.leaves) {
        throw new TwofoldError("This device's key can no longer sign. Nothing was signed.")
      }
      reserved = record
      return closed(sealer, scope, { ...record, nextLeaf: record.nextLeaf + 1 })
    })
    return reserved!
  }

  return {
    async get(scope) {
      const record = opened(await guard.sealer(), scope, await area.get(keyOf(scope)))
      return record && publicPart(record)
    },

    async renew(scope, slot) {
      const sealer = await guard.sealer()
      const pair = (await loadLms()).keygen()
      const record = { slot, publicKey: bytesToHex(pair.publicKey), nextLeaf: 0, retired: false, iv: randomBase64(12) }
      const encrypted = await aesGcm('encrypt', cipherOf(sealer, scope, record), pair.secretKey).finally(() =>
        pair.secretKey.fill(0),
      )
      await area.update(keyOf(scope), () => closed(sealer, scope, { ...record, secret: toBase64(encrypted) }))
      return publicPart(record)
    },

    async retire(scope, { publicKey }) {
      const sealer = await guard.sealer()
      await area.update(keyOf(scope), (stored) => {
        const record = opened(sealer, scope, stored)
        return record?.publicKey === publicKey
          ? closed(sealer, scope, { ...record, retired: true, secret: '' })
          : stored
      })
    },

    signer: (scope, device) => ({
      slot: device.slot,
      publicKey: device.publicKey,
      async sign(hash, options) {
        const sealer = await guard.sealer()
        const record = await reserveLeaf(sealer, scope, device)
        const secretKey = await aesGcm('decrypt', cipherOf(sealer, scope, record), fromBase64(record.secret))
        return leafSigner(secretKey, record.nextLeaf).sign(hash, options)
      },
    }),

    clear: () => area.clear(),
  }
}
