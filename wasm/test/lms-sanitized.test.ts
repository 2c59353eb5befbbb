import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { cFolder, ownFlags } from '../build/compile.ts'
import { lmsFiles } from '../build/recipes.ts'
import { findProgram, run } from '../build/system.ts'
import { loadLms, verifyLmsPlainly } from '../index.ts'
import { seeded } from './bytes.ts'
import { damagedSignatures, keySeeds, withWord } from './lms-cases.ts'

const compiler = process.env.CC ?? ['cc', 'gcc', 'clang'].map(findProgram).find(Boolean)
if (!compiler) console.warn('Skipped the sanitizer tests of LMS: they need gcc or clang, on PATH or in $CC.')

/** The offsets of `lms_io`. */
const offsets = { secretKey: 0, publicKey: 1600, signature: 1648, message: 3148 }

describe.skipIf(!compiler)('LMS under AddressSanitizer and UndefinedBehaviorSanitizer', async () => {
  const { id, seed } = keySeeds('sanitized')
  const { publicKey, secretKey } = (await loadLms()).keygen({ id, seed })
  let folder

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'twofold-sanitized-'))
    const sources = lmsFiles().filter((file) => file.endsWith('.c'))
    const files = [...sources.map((file) => join(cFolder, file)), join(import.meta.dirname, 'lms-sanitized.c')]
    const flags = ['-O0', '-fsanitize=address,undefined', '-fno-sanitize-recover=all']
    await run(compiler, [...ownFlags, ...flags, ...files, '-o', join(folder, 'program')])
  })

  afterAll(() => rmSync(folder, { recursive: true, force: true }))

  function ask(operation, requests) {
    const input = requests.flatMap((fields) => {
      const io = new Uint8Array(offsets.message + 4096)
      for (const [field, bytes] of Object.entries(fields)) io.set(bytes, offsets[field])
      const length = fields.message?.length ?? 0
      return [Uint8Array.of(operation.charCodeAt(0), length >> 8, length), io]
    })
    // Nothing is allocated, and the leak check needs ptrace, which containers often forbid.
    const options = { input: Buffer.concat(input), env: { ASAN_OPTIONS: 'detect_leaks=0' } }
    const output = new Uint8Array(execFileSync(join(folder, 'program'), options))
    return requests.map((_, index) => {
      const [result, ...io] = output.subarray(index * (1 + offsets.message), (index + 1) * (1 + offsets.message))
      const field = (name, next) => Uint8Array.from(io.slice(offsets[name], offsets[next]))
      const keys = { secretKey: field('secretKey', 'publicKey'), publicKey: field('publicKey', 'signature') }
      return { result, keys, signature: field('signature', 'message') }
    })
  }

  it('makes the key that the WebAssembly makes', () => {
    expect(ask('k', [{ secretKey: Uint8Array.of(...id, ...seed) }])[0].keys).toEqual({ publicKey, secretKey })
  })

  it('signs up to the longest message that it searches for, and refuses damaged signatures', () => {
    const atLeaf = (leaf) => withWord(new Uint8Array(4), 0, leaf)
    const requests = [32, 0, 9, 10, 4096].map((length, index) => ({
      secretKey,
      message: seeded(index, length),
      signature: atLeaf([0, 1023, 15, 16, 512][index]),
    }))
    const signed = ask('s', requests).map(({ signature }, index) => {
      const { message } = requests[index]
      expect(verifyLmsPlainly(message, signature, publicKey)).toBe(true)
      return { message, signature, publicKey }
    })
    const damaged = damagedSignatures(signed[0].signature).map((signature) => ({ ...signed[0], signature }))
    const results = ask('v', [...signed, ...damaged]).map(({ result }) => result)
    expect(results).toEqual([...signed.map(() => 1), ...damaged.map(() => 0)])
    expect(ask('s', [{ secretKey, signature: atLeaf(1024) }])[0].result).toBe(0)
  })
})
