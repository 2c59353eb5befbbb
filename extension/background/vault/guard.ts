import { equalBytes } from '@noble/curves/utils.js'
import { hmac } from '@noble/hashes/hmac.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, hexToBytes, stringToBytes } from 'viem'
import { toJson } from '../../core/base/json.ts'
import type { Contents, Guarded } from './contents.ts'
import { LockedError, type StorageArea, type Vault } from './vault.ts'

// Whoever can write to the browser's profile can change all that lies outside the vault. So what decides a signature
// either has its true copy in the vault, or carries a seal made with a key from there.

export interface Sealer {
  seal(value: unknown): string
  fits(value: unknown, seal: unknown): boolean
}

export interface Guard {
  /** The vault's copies. Null while the vault is locked, or if it has none yet. */
  copies(): Promise<Guarded['copies'] | null>
  /** Stores one in the vault. */
  keep(name: string, copy: unknown): Promise<void>
  /** Throws if the vault is locked. */
  sealer(): Promise<Sealer>
  /** For when another vault may have taken this one's place. */
  forget(): void
}

function sealerOf({ key }: Guarded): Sealer {
  const seal = (value: unknown): string => bytesToHex(hmac(sha256, hexToBytes(key), stringToBytes(toJson(value))))
  return { seal, fits: (value, given) => equalBytes(stringToBytes(seal(value)), stringToBytes(`${given}`)) }
}

export function createGuard(vault: Vault<Contents>): Guard {
  /** The vault is decrypted once for all that is read while it stays unlocked. */
  let cached: Promise<Guarded | null> | undefined

  async function read(): Promise<Guarded | null> {
    if ((await vault.deadline()) === null) cached = undefined
    else cached ??= vault.read().then(({ guard }) => guard ?? null)
    try {
      return (await cached) ?? null
    } catch (error) {
      cached = undefined
      if (error instanceof LockedError) return null
      throw error
    }
  }

  async function change(copies: Guarded['copies']): Promise<Guarded> {
    const { guard } = await vault.update((contents) => {
      const key = contents.guard?.key ?? bytesToHex(crypto.getRandomValues(new Uint8Array(32)))
      return { ...contents, guard: { key, copies: { ...contents.guard?.copies, ...copies } } }
    })
    cached = Promise.resolve(guard!)
    return guard!
  }

  return {
    copies: async () => (await read())?.copies ?? null,
    keep: async (name, copy) => void (await change({ [name]: copy })),
    sealer: async () => sealerOf((await read()) ?? (await change({}))),
    forget: () => void (cached = undefined),
  }
}

/** A seal is 32 bytes in hex. */
const SEAL_LENGTH = 66

/**
 * Storage for text that can be rebuilt. What was changed, or moved to another key, reads as absent, or as whatever
 * `salvage` makes of it. It needs the vault unlocked.
 */
export function sealedArea(
  area: StorageArea,
  guard: Guard,
  salvage: (text: string) => string | undefined = () => undefined,
): StorageArea {
  return {
    async get(keys) {
      const [{ fits }, items] = await Promise.all([guard.sealer(), area.get(keys)])
      const opened = Object.entries(items).map(([key, stored]) => {
        if (typeof stored !== 'string') return [key, undefined]
        const [text, seal] = [stored.slice(0, -SEAL_LENGTH), stored.slice(-SEAL_LENGTH)]
        return [key, fits([key, text], seal) ? text : salvage(stored)]
      })
      return Object.fromEntries(opened)
    },
    async set(items) {
      const { seal } = await guard.sealer()
      await area.set(
        Object.fromEntries(Object.entries(items).map(([key, text]) => [key, `${text}${seal([key, text])}`])),
      )
    },
    remove: (keys) => area.remove(keys),
  }
}
