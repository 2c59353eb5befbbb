import { SchemeArgumentError } from './errors.ts'
import type { SchemeInfo } from './schemes.ts'
import type { Engine, PreparedSecret, Scheme, SignOptions } from './types.ts'

export const maxMessageLength = 64 * 2 ** 20
const maxContextLength = 255
const noContext = new Uint8Array()

/** Also true for an array from another realm, which `instanceof` misses. */
export function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array || Object.prototype.toString.call(value) === '[object Uint8Array]'
}

export function fits(value: unknown, min: number, max = min): boolean {
  return isBytes(value) && value.length >= min && value.length <= max
}

export function demandBytes(name: string, argument: string, value: unknown, min: number, max = min): void {
  if (fits(value, min, max)) return
  const expected = min === max ? `${min} bytes` : `at most ${max} bytes`
  throw new SchemeArgumentError(
    isBytes(value)
      ? `${name}: ${argument} must be ${expected}, got ${value.length}.`
      : `${name}: ${argument} must be a Uint8Array of ${expected}, got ${value === null ? 'null' : typeof value}.`,
  )
}

/** Puts the checks that every scheme shares in front of an engine, which copies bytes into fixed buffers unchecked. */
export function checked(info: SchemeInfo, engine: Engine): Scheme {
  const { name, lengths } = info
  const [minMessage, maxMessage] = info.family === 'ECDSA' ? [32, 32] : [0, maxMessageLength]
  const minSignature = info.variableSignature ? 1 : lengths.signature
  const maxContext = info.context ? maxContextLength : 0

  const demand = demandBytes.bind(undefined, name)

  function refuse(argument: string): never {
    throw new SchemeArgumentError(`${name} takes no ${argument}.`)
  }

  /** An oversized message is an error, since "false" would call a signature that may be good a forgery. */
  function wellFormed(message: Uint8Array, signature: Uint8Array, context: Uint8Array): boolean {
    demand('message', message, 0, maxMessageLength)
    return (
      fits(message, minMessage, maxMessage) &&
      fits(signature, minSignature, lengths.signature) &&
      fits(context, 0, maxContext)
    )
  }

  function signingArguments(
    message: Uint8Array,
    { context = noContext, rnd, extraEntropy }: SignOptions = {},
  ): [context: Uint8Array, randomness?: Uint8Array] {
    demand('message', message, minMessage, maxMessage)
    if (!info.context && !fits(context, 0)) refuse('context')
    demand('context', context, 0, maxContext)
    if (rnd !== undefined) {
      if (!info.context) refuse('rnd')
      demand('rnd', rnd, 32)
    }
    if (extraEntropy !== undefined) {
      if (name !== 'ECDSA') refuse('extraEntropy')
      demand('extraEntropy', extraEntropy, 32)
    }
    return [context, rnd ?? extraEntropy]
  }

  function copied(secretKey: Uint8Array): PreparedSecret {
    const secret = new Uint8Array(secretKey)
    return { secret, sign: (message, context, rnd) => engine.sign(message, secret, context, rnd) }
  }

  return {
    info,
    keygen(seed) {
      if (seed !== undefined) {
        if (!info.seeded) refuse('seed')
        demand('seed', seed, 32)
      }
      return engine.keygen(seed)
    },
    sign(message, secretKey, options) {
      demand('secretKey', secretKey, lengths.secretKey)
      return engine.sign(message, secretKey, ...signingArguments(message, options))
    },
    prepareSigner(secretKey) {
      if (info.family === 'LMS') refuse('prepared signing key, since a copy of its key would repeat leaves')
      demand('secretKey', secretKey, lengths.secretKey)
      let prepared: PreparedSecret | undefined = engine.prepareSecret?.(secretKey) ?? copied(secretKey)
      return {
        sign(message, options) {
          if (!prepared) throw new SchemeArgumentError(`${name}: this prepared key has been destroyed.`)
          return prepared.sign(message, ...signingArguments(message, options))
        },
        destroy() {
          prepared?.secret.fill(0)
          prepared = undefined
        },
      }
    },
    verify(message, signature, publicKey, { context = noContext } = {}) {
      return (
        wellFormed(message, signature, context) &&
        fits(publicKey, lengths.publicKey) &&
        engine.verify(message, signature, publicKey, context)
      )
    },
    prepareVerifier(publicKey) {
      if (!fits(publicKey, lengths.publicKey)) return { verify: () => false }
      const key = new Uint8Array(publicKey)
      const verify =
        engine.prepare?.(key) ?? ((message, signature, context) => engine.verify(message, signature, key, context))
      return {
        verify: (message, signature, { context = noContext } = {}) =>
          wellFormed(message, signature, context) && verify(message, signature, context),
      }
    },
  }
}
