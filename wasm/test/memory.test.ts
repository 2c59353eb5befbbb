import { promises as fs } from 'node:fs'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { seeded, shake256 } from './bytes.ts'

let wasm
/** The exports of every instance that the binding has made. */
let instances

beforeEach(async () => {
  const { Instance } = WebAssembly
  instances = []
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (module, imports) {
    instances.push({ ...new Instance(module, imports).exports })
    return { exports: instances.at(-1) }
  })
  vi.resetModules()
  wasm = await import('../index.ts')
})

afterEach(() => vi.restoreAllMocks())

const memory = (instance = instances.at(-1)) => Buffer.from(Buffer.from(instance.memory.buffer))
const message = seeded('message')

/** The memory after `body`, with the public values in it blanked. */
function residue(body, publicValues) {
  const known = body()
  const bytes = memory()
  for (const value of publicValues(known))
    for (let at; (at = bytes.indexOf(value)) >= 0;) bytes.fill(0, at, at + value.length)
  return bytes
}

// Searching for the key would miss what is derived from it. Instead, memory must not depend on secrets at all.
describe('after a secret was used, memory is the same whatever the secret', () => {
  const names = ['ML-DSA-87', 'Falcon-1024', 'MAYO-5', 'SNOVA_24_5_4', 'Dilithium5', 'SPHINCS+-SHA2-128f-simple']

  it.each([...names, 'SLH_DSA_PURE_SHA2_128F'])('in stock %s', async (name) => {
    const scheme = await wasm.loadStockScheme(name)
    const pristine = memory()
    const isPristine = (bytes) => bytes.equals(Buffer.concat([pristine], bytes.length))
    const { secretKey } = scheme.keygen()
    expect(isPristine(memory())).toBe(true)
    scheme.sign(message, secretKey)
    expect(isPristine(memory())).toBe(true)
  })

  it('in ECDSA', async () => {
    const scheme = await wasm.loadScheme('ECDSA')
    const [a, b] = ['a', 'b'].map((label) =>
      residue(
        () => [scheme.keygen(seeded(label)).publicKey, scheme.sign(message, seeded(label))],
        (values) => values,
      ),
    )
    expect(a.equals(b)).toBe(true)
  })

  it.each(['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'])('in our %s', async (name) => {
    const scheme = await wasm.loadScheme(name)
    const { secretKey } = scheme.keygen(seeded('base'))
    // The same rho and tr, which are public, around other secrets.
    const [a, b, prepared] = ['a', 'b', 'prepared'].map((label) => {
      const key = scheme.keygen(seeded(label)).secretKey
      key.set(secretKey.subarray(0, 32))
      key.set(secretKey.subarray(64, 128), 64)
      scheme.keygen(seeded('base'))
      return residue(
        () => (label === 'prepared' ? scheme.prepareSigner(key).sign(message) : scheme.sign(message, key)),
        (signature) => [signature],
      )
    })
    expect([a.equals(b), a.equals(prepared)]).toEqual([true, true])

    // After key generation, the public key and its matrix alone remain.
    const [c, d] = ['c', 'd'].map((label) => {
      const [start, length] = [instances[0].expanded(), instances[0].expanded_size(scheme.info.level)]
      const bytes = residue(
        () => scheme.keygen(seeded(label)),
        ({ publicKey }) => [publicKey],
      )
      return bytes.fill(0, start, start + length)
    })
    expect(c.equals(d)).toBe(true)
  })

  it('in LMS', async () => {
    const lms = await wasm.loadLms()
    const pristine = memory()
    const { secretKey } = lms.keygen()
    expect(memory().equals(pristine)).toBe(true)
    for (const length of [32, 4096, 10_000]) lms.sign(seeded('long', length), secretKey, 3, { tries: 8 })
    expect(memory().equals(pristine)).toBe(true)
    secretKey[100] ^= 1
    expect(() => lms.sign(message, secretKey, 4, { tries: 8 })).toThrow('not a valid key')
    expect(memory().equals(pristine)).toBe(true)
  })

  it('in SHAKE256', async () => {
    const shake = await wasm.loadShake256()
    const pristine = memory()
    expect(shake(seeded('secret', 40_000), 100)).toEqual(shake256(seeded('secret', 40_000), 100))
    expect(memory().equals(pristine)).toBe(true)
  })
})

it.each(['ECDSA', 'ML-DSA-44', 'MAYO-1'])('%s wipes the key when signing traps, and signs again', async (name) => {
  const scheme = await wasm.loadScheme(name)
  const { publicKey, secretKey } = scheme.keygen()
  const instance = instances[0]
  const entry = 'sign' in instance ? 'sign' : 'OQS_SIG_sign'
  vi.spyOn(instance, entry).mockImplementationOnce(() => {
    expect(memory(instance).includes(secretKey)).toBe(true)
    throw new WebAssembly.RuntimeError('unreachable')
  })
  const cause = (error) => error.cause ?? error
  expect(cause(await (async () => scheme.sign(message, secretKey))().catch((error) => error)).name).toBe('RuntimeError')
  expect(memory(instance).includes(secretKey.subarray(-16))).toBe(false)
  expect(scheme.verify(message, scheme.sign(message, secretKey), publicKey)).toBe(true)
})

it('LMS wipes the key when signing traps, and signs again', async () => {
  const lms = await wasm.loadLms()
  const pristine = memory()
  const { publicKey, secretKey } = lms.keygen()
  vi.spyOn(instances[0], 'sign').mockImplementationOnce(() => {
    expect(memory().includes(secretKey)).toBe(true)
    throw new WebAssembly.RuntimeError('unreachable')
  })
  expect(() => lms.sign(message, secretKey, 0, { tries: 1 })).toThrow(WebAssembly.RuntimeError)
  expect(memory().equals(pristine)).toBe(true)
  expect(lms.verify(message, lms.sign(message, secretKey, 1, { tries: 1 }), publicKey)).toBe(true)
})

it('does not grow over many verifications, and gives back the room of a large message', async () => {
  const scheme = await wasm.loadScheme('Falcon-512')
  const { publicKey, secretKey } = scheme.keygen()
  const signature = scheme.sign(message, secretKey)
  const size = () => instances.at(-1).memory.buffer.byteLength
  const before = size()
  for (let length = 0; length < 2000; length++) scheme.verify(new Uint8Array(length), signature, publicKey)
  expect(size()).toBeLessThanOrEqual(before + 65_536)
  scheme.verify(new Uint8Array(2 ** 22), signature, publicKey)
  expect(scheme.verify(message, signature, publicKey)).toBe(true)
  expect(size()).toBeLessThanOrEqual(before)
})

describe('loading', () => {
  it.each([
    ['missing', () => Promise.reject(new Error('ENOENT'))],
    ['damaged', async () => seeded('not a module')],
  ])('names a %s module, and tries again when asked again', async (_, readFile) => {
    vi.spyOn(fs, 'readFile').mockImplementationOnce(readFile)
    const error = await wasm.loadScheme('Falcon-512').catch((error) => error)
    expect(error).toBeInstanceOf(wasm.ModuleLoadError)
    expect(error).toBeInstanceOf(wasm.SchemeError)
    expect(error.message).toContain('liboqs-falcon.wasm could not be loaded')
    expect((await wasm.loadScheme('Falcon-512')).keygen().publicKey).toHaveLength(897)
  })

  it('reads a family once, and no other', async () => {
    const readFile = vi.spyOn(fs, 'readFile')
    await Promise.all(['MAYO-1', 'MAYO-3', 'MAYO-1'].map(wasm.loadScheme))
    expect(readFile.mock.calls.map(([url]) => url.pathname.split('/').at(-1))).toEqual(['liboqs-mayo.wasm'])
  })
})
