import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { cFolder, ownFlags } from '../build/compile.ts'
import { mlDsaFiles } from '../build/recipes.ts'
import { findProgram, run } from '../build/system.ts'
import { loadStockScheme } from '../index.ts'
import { flipBit, mlDsaNames, seeded, shake256, toHex } from './bytes.ts'
import { malformedHints } from './malformed.ts'

const compiler = process.env.CC ?? ['cc', 'gcc', 'clang'].map(findProgram).find(Boolean)
if (!compiler) console.warn('Skipped the sanitizer tests of ML-DSA: they need gcc 12 or clang, on PATH or in $CC.')

/** The offsets of `ml_dsa_io`. */
const offsets = { seed: 0, secretKey: 32, mu: 4944, publicKey: 5008, signature: 7616 }
const ioSize = 12_259

describe.skipIf(!compiler)('ML-DSA under AddressSanitizer and UndefinedBehaviorSanitizer', () => {
  let folder

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'twofold-sanitized-'))
    const sources = mlDsaFiles().filter((file) => file.endsWith('.c'))
    const flags = ['-O1', '-fsanitize=address,undefined', '-fno-sanitize-recover=all', '-DCHECK_BOUNDS']
    const files = [...sources, '../test/sanitized.c'].map((file) => join(cFolder, file))
    await run(compiler, [...ownFlags, ...flags, ...files, '-o', join(folder, 'program')])
  })

  afterAll(() => rmSync(folder, { recursive: true, force: true }))

  // Nothing is allocated, and the leak check needs ptrace, which containers often forbid.
  const execute = (args, input) =>
    execFileSync(join(folder, 'program'), args, { input, maxBuffer: 2 ** 28, env: { ASAN_OPTIONS: 'detect_leaks=0' } })

  function ask(operation, { level, lengths }, requests) {
    const input = requests.flatMap((fields) => {
      const io = new Uint8Array(ioSize)
      for (const [field, bytes] of Object.entries(fields)) io.set(bytes, offsets[field])
      return [Uint8Array.of(operation.charCodeAt(0), level), io]
    })
    const output = execute([], Buffer.concat(input))
    return requests.map((_, index) => {
      const answer = output.subarray(index * (ioSize + 1))
      const field = (name) => toHex(answer.subarray(1 + offsets[name], 1 + offsets[name] + lengths[name]))
      return { result: answer[0], field }
    })
  }

  it('matches the definitions on every residue, and holds its bounds at the extremes', () => {
    expect(execute(['arithmetic']).toString()).toBe('passed\n')
  })

  it.each(mlDsaNames)('%s agrees with liboqs on good and malformed input', async (name) => {
    const stock = await loadStockScheme(name)
    const { info } = stock
    const message = seeded('message')
    const muOf = (tr) => shake256(Buffer.concat([tr, new Uint8Array(2), message]), 64)
    const seeds = Array.from({ length: 100 }, (_, index) => seeded(`sanitized ${index}`))
    const keys = seeds.map((seed) => stock.keygen(seed))

    const made = ask(
      'k',
      info,
      seeds.map((seed) => ({ seed })),
    )
    expect(made.map(({ field }) => field('publicKey') + field('secretKey'))).toEqual(
      keys.map(({ publicKey, secretKey }) => toHex(publicKey) + toHex(secretKey)),
    )

    const secretKeys = [...keys.map(({ secretKey }) => secretKey), seeded('noise', info.lengths.secretKey)]
    const seed = seeded('rnd')
    const signatures = secretKeys.map((secretKey) => stock.sign(message, secretKey, { rnd: seed }))
    const toSign = secretKeys.map((secretKey) => ({ seed, secretKey, mu: muOf(secretKey.subarray(64, 128)) }))
    expect(ask('s', info, toSign).map(({ field }) => field('signature'))).toEqual(signatures.map(toHex))

    const [{ publicKey }, signature] = [keys[0], signatures[0]]
    const extremes = (length) => [0, 255].map((byte) => new Uint8Array(length).fill(byte))
    const others = [
      ...Object.values(malformedHints(name, signature)),
      ...extremes(signature.length),
      ...Array.from({ length: 200 }, (_, index) => flipBit(signature, 8 * signature.length - 1 - 3 * index)),
    ]
    const pairs = [
      ...keys.map(({ publicKey }, index) => ({ publicKey, signature: signatures[index] })),
      ...others.map((signature) => ({ publicKey, signature })),
      ...extremes(publicKey.length).map((publicKey) => ({ publicKey, signature })),
    ]
    const toVerify = pairs.map((pair) => ({ ...pair, mu: muOf(shake256(pair.publicKey, 64)) }))
    expect(ask('v', info, toVerify).map(({ result }) => result === 1)).toEqual(
      pairs.map(({ signature, publicKey }) => stock.verify(message, signature, publicKey)),
    )
  })
})
