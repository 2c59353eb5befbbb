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
  /** For storage in which only a counter is atomic: adds one, and gives the sum. Each leaf then comes from here. */
  increment?(key: string): Promise<number>
}

export interface Device extends DeviceKey {
  nextLeaf: number
  /** Whether another copy of the key may have signed. It never signs again. */
  retired: boolean
  /** The key that this one is to overwrite in its slot. That one stays there if the registration is never mined. */
  former: Hex | null
}

/** The device key cannot sign, or cannot be made. The ML-DSA key still can. */
export class DeviceKeyError extends TwofoldError {
  override name = 'DeviceKeyError'
}

interface DeviceRecord extends Device {
  iv: string
  /** Encrypted. */
  secret: string
  seal: string
}

export interface DeviceStore {
  /** Whether the record can be read and written. One from a newer release cannot. */
  works(scope: Scope): Promise<boolean>
  /** Null also if the record is damaged, cannot be read, or was made under another vault. */
  get(scope: Scope): Promise<Device | null>
  /** Makes a new key in the place of the present one. */
  renew(scope: Scope, place: Pick<Device, 'slot' | 'former'>): Promise<Device>
  retire(scope: Scope, device: DeviceKey): Promise<void>
  /** Each of its signatures uses up a leaf, whatever becomes of the signature. */
  signer(scope: Scope, device: DeviceKey): DeviceKey & HalfSigner
  /** It never fails, since no restore may depend on it. A record that stays still counts its leaves. */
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
    former: z.nullable(storedHex),
    iv: z.string(),
    secret: z.string(),
    seal: z.string(),
  }),
  whenDamaged: 'rebuild',
}

const keyOf = ({ account, chainId }: Scope): string => `device.${chainId}.${account.toLowerCase()}`

function sealedFields(
  scope: Scope,
  { slot, publicKey, nextLeaf, retired, former, iv, secret }: Omit<DeviceRecord, 'seal'>,
): unknown[] {
  return ['device record', keyOf(scope), slot, publicKey, nextLeaf, retired, former, iv, secret]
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

function publicPart({ slot, publicKey, nextLeaf, retired, former }: Device): Device {
  return { slot, publicKey, nextLeaf, retired, former }
}

function unstorable(cause: unknown): never {
  if (cause instanceof DeviceKeyError) throw cause
  throw new DeviceKeyError("This browser cannot store this device's key, so it needs a new review.", { cause })
}

export function createDeviceStore(area: DurableArea, guard: Guard): DeviceStore {
  const update = (scope: Scope, change: (stored: unknown) => unknown): Promise<void> =>
    area.update(keyOf(scope), change).catch(unstorable)

  /** The record, with the leaf that is now used up as its `nextLeaf`. */
  async function reserveLeaf(sealer: Sealer, scope: Scope, { publicKey }: DeviceKey): Promise<DeviceRecord> {
    const spent = new DeviceKeyError("This device's key can no longer sign, so it needs a new review.")
    const count = await area.increment?.(`leaves.${publicKey}`).catch(unstorable)
    let reserved: DeviceRecord | undefined
    await update(scope, (stored) => {
      const record = opened(sealer, scope, stored)
      if (record?.publicKey !== publicKey || record.retired || record.nextLeaf >= LMS.leaves) throw spent
      const leaf = area.increment ? Number(count) - 1 : record.nextLeaf
      // A counter that is behind the record has been lost or put back.
      const isFresh = Number.isInteger(leaf) && leaf >= record.nextLeaf && leaf < LMS.leaves
      if (!isFresh) return closed(sealer, scope, { ...record, retired: true, secret: '' })
      reserved = { ...record, nextLeaf: leaf }
      return closed(sealer, scope, { ...record, nextLeaf: leaf + 1 })
    })
    if (!reserved) throw spent
    return reserved
  }

  return {
    works: (scope) =>
      update(scope, (stored) => {
        decodeObject(DEVICE, stored)
        return stored
      }).then(
        () => true,
        () => false,
      ),

    async get(scope) {
      const sealer = await guard.sealer()
      const record = await area
        .get(keyOf(scope))
        .then((stored) => opened(sealer, scope, stored))
        .catch(() => null)
      return record && publicPart(record)
    },

    async renew(scope, { slot, former }) {
      const sealer = await guard.sealer()
      const pair = (await loadLms()).keygen()
      const publicKey = bytesToHex(pair.publicKey)
      const record = { slot, publicKey, nextLeaf: 0, retired: false, former, iv: randomBase64(12) }
      const encrypted = await aesGcm('encrypt', cipherOf(sealer, scope, record), pair.secretKey).finally(() =>
        pair.secretKey.fill(0),
      )
      await update(scope, (stored) => {
        decodeObject(DEVICE, stored) // It throws for a record of a newer release, which is never overwritten.
        return closed(sealer, scope, { ...record, secret: toBase64(encrypted) })
      })
      return publicPart(record)
    },

    async retire(scope, { publicKey }) {
      const sealer = await guard.sealer()
      await update(scope, (stored) => {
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

    clear: () => area.clear().catch(() => {}),
  }
}
