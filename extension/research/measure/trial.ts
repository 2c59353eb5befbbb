import { OPERATIONS, type Contender, type Operation, type Signer } from '../schemes/contender.ts'
import type { Measurement } from './row.ts'
import { timeCalls, toTiming, type Samples, type Timer } from './timer.ts'

/** Keys kept between operations. A coarse clock can make a turn generate thousands. */
const MAX_KEYS = 256

/** The measurement of one row, advanced a turn at a time so that several rows can take turns. */
export type Trial = {
  /** Generates the key of a row that has only one, ahead of the turns and outside their time limit. */
  prepare(): Promise<void>
  /** Generates `calls` keys, signs with each, and verifies each signature. Throws if one does not verify. */
  turn(calls: number, kind: 'warm-up' | 'timed'): Promise<void>
  /** Timed calls so far, of the operation that has had the fewest. */
  runs(): number
  /** Checks that the scheme refuses a wrong message, and sums up. */
  finish(): Promise<Measurement>
}

type Signed = { signature: Uint8Array; key: unknown; serial: number }

const noSamples = (): Samples => ({ ms: [], calls: [] })

export function startTrial(contender: Contender, signer: Signer, message: Uint8Array, timer: Timer): Trial {
  const timed = contender.timed ?? OPERATIONS
  const samples = { keygen: noSamples(), sign: noSamples(), verify: noSamples() }
  const counts = { keygen: 0, sign: 0, verify: 0 }
  const sizes = { signatures: 0, bytes: 0, rawBytes: 0, rawZeros: 0 }
  let keys: unknown[] = []
  let signed: Signed[] = []
  let serial = 0

  /** Each signature has its own message. They differ in their first bytes only, so one buffer holds them all. */
  function messageOf(serial: number): Uint8Array {
    for (let i = 0; i < Math.min(4, message.length); i++) message[i] = serial >>> (8 * i)
    return message
  }

  function expectValid(valid: boolean): void {
    if (!valid) throw new Error('A signature that it made did not verify.')
  }

  /** Returns how many calls it made, which a coarse clock can raise above `calls`. */
  async function repeat(operation: Operation, calls: number, record: boolean, call: (index: number) => unknown) {
    if (!record || !timed.includes(operation)) {
      for (let index = 0; index < calls; index++) await call(index)
      return calls
    }
    let made = 0
    await timeCalls(() => call(made++), calls, timer, samples[operation])
    counts[operation] += made
    return made
  }

  async function generate(calls: number, record: boolean): Promise<void> {
    const fresh: unknown[] = []
    const keygen = (index: number) => andThen(signer.keygen(), (key) => (fresh[index % MAX_KEYS] = key))
    await repeat('keygen', calls, record, keygen)
    // The previous key stays, so that even a turn with a single new key has two to alternate between.
    keys = [...fresh, ...keys.slice(0, 1)]
  }

  function sign(index: number): unknown {
    const key = keys[index % keys.length]
    return andThen(signer.sign(messageOf(++serial), key), (signature) => signed.push({ signature, key, serial }))
  }

  function verify(index: number): unknown {
    const { signature, key, serial } = signed[index % signed.length]!
    return andThen(signer.verify(messageOf(serial), signature, key), expectValid)
  }

  function addSize(signature: Uint8Array): void {
    sizes.signatures++
    sizes.bytes += signature.length
    for (const raw of signer.unwrap?.(signature) ?? [signature]) {
      sizes.rawBytes += raw.length
      for (let i = 0; i < raw.length; i++) if (raw[i] === 0) sizes.rawZeros++
    }
  }

  return {
    prepare: () => generate(1, true),

    async turn(calls, kind) {
      const record = kind === 'timed'
      if (!contender.oneKey) await generate(calls, record)
      const previous = signed.slice(0, 1)
      signed = []
      await repeat('sign', calls, record, sign)
      const made = signed.length
      if (record) for (const { signature } of signed) addSize(signature)
      signed.push(...previous)
      const verified = await repeat('verify', calls, record, verify)
      for (let index = verified; index < made; index++) await verify(index)
    },

    runs: () => Math.min(...timed.filter((op) => !(contender.oneKey && op === 'keygen')).map((op) => counts[op])),

    async finish() {
      const { signature, key, serial } = signed[0]!
      // A short message also lets a WebAssembly module give back the memory that long ones took.
      if (await signer.verify(messageOf(serial ^ 1).subarray(0, 32), signature, key))
        throw new Error('It accepted a signature for another message.')
      return {
        ...Object.fromEntries(timed.map((operation) => [operation, toTiming(samples[operation])])),
        verify: toTiming(samples.verify),
        publicKeyBytes: await signer.publicKeyBytes(key),
        signatureBytes: sizes.bytes / sizes.signatures,
        calldata: { bytes: sizes.rawBytes / sizes.signatures, zeros: sizes.rawZeros / sizes.signatures },
      }
    },
  }
}

/** Stays synchronous for a synchronous scheme. */
function andThen<T>(value: T | Promise<T>, next: (value: T) => unknown): unknown {
  return value instanceof Promise ? value.then(next) : void next(value)
}
