// Runs the shipped ML-DSA module with a probe on every branch, select and address, and compares the traces.
// This checks the compiler's output. What an engine makes of the WebAssembly is beyond it.
import { readFileSync } from 'node:fs'
import binaryen from 'binaryen'
import { describe, expect, it } from 'vitest'
import { loadScheme } from '../index.ts'
import { mlDsaNames, seeded } from './bytes.ts'

const original = binaryen.readBinary(readFileSync(new URL('../dist/ml-dsa.wasm', import.meta.url)))
original.setFeatures(binaryen.Features.All & ~binaryen.Features.GC & ~binaryen.Features.Strings)
const functions = []

/** The probes for one instruction. `$see` records the i32 on top of the stack, and leaves it there. */
function probed(line) {
  const [operation] = line.trim().split(' ')
  const see = `i32.const ${functions.length - 1}\ncall $see\n`
  const beneath = (global, inner = '') => `global.set $${global}\n${inner}${see}global.get $${global}\n`
  if (/^(call_indirect|memory\.(grow|init))$/.test(operation)) throw new Error(`No probe for ${operation}`)
  if (/^memory\.(copy|fill)$/.test(operation)) return see + beneath('length', beneath('i32')) + line
  if (/\.store|_lane$/.test(operation) && /load|store/.test(operation)) return beneath(operation.split('.')[0]) + line
  if (/^(if|br_if|br_table|select)$|\.load|^i32\.(div|rem)_/.test(operation)) return see + line
  return line
}

function instrument() {
  const lines = []
  let inHeader = false
  for (const line of original.emitStackIR().split('\n')) {
    const name = line.match(/^ \(func \$(\S+)/)?.[1]
    if (name) functions.push(name)
    else if (inHeader && !line.includes('(local')) lines.push(`i32.const ${functions.length - 1}\ncall $enter`)
    inHeader = Boolean(name) || (inHeader && line.includes('(local'))
    lines.push(probed(line))
  }
  const types = { i32: 'i32.const 0', i64: 'i64.const 0', f32: 'f32.const 0', v128: 'v128.const i64x2 0 0' }
  const additions = [
    '(import "probe" "see" (func $see (param i32 i32) (result i32)))',
    '(import "probe" "enter" (func $enter (param i32)))',
    '(global $length (mut i32) (i32.const 0))',
    ...Object.entries(types).map(([type, zero]) => `(global $${type} (mut ${type}) (${zero}))`),
  ]
  const module = binaryen.parseText([lines[0], ...additions, ...lines.slice(1)].join('\n'))
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.BulkMemory | binaryen.Features.BulkMemoryOpt)
  return new WebAssembly.Module(module.emitBinary())
}

/** For each function, a hash of the trace of each of its calls. */
let calls = []
const probe = {
  enter: (index) => calls[index].push(0),
  see(value, index) {
    const hashes = calls[index]
    const mixed = Math.imul(hashes[hashes.length - 1] ^ value, 0x2c1b3c6d) + 1
    hashes[hashes.length - 1] = mixed ^ (mixed >>> 15)
    return value
  },
}
const wasm = new WebAssembly.Instance(instrument(), { probe }).exports

function trace(body) {
  calls = functions.map(() => [])
  body()
  return calls
}

function write(field, bytes) {
  let address
  trace(() => (address = wasm[field]()))
  new Uint8Array(wasm.memory.buffer).set(bytes, address)
}

/** The functions whose traces differ between runs. How often one is called is decided by its callers. */
function varying(traces) {
  const distinct = (index) => new Set(traces.map((calls) => [...new Set(calls[index])].join()))
  return functions.filter((_, index) => distinct(index).size > 1).sort()
}

trace(wasm.initialize)

describe.each(mlDsaNames)('%s', async (name) => {
  const scheme = await loadScheme(name)

  it('generates keys by one path, but for the rejection samplers', () => {
    const traces = Array.from({ length: 8 }, (_, index) => {
      write('seed', seeded(index))
      return trace(() => wasm.keygen(scheme.info.level))
    })
    const allowed = ['accept_small', 'accept_uniform', 'draw_small_pair', 'expand_matrix']
    expect(varying(traces)).toContain('accept_small')
    expect(allowed).toEqual(expect.arrayContaining(varying(traces)))
  })

  it('signs by one path under any key, but for rejections and the published hints', () => {
    const traces = []
    for (let index = 0; traces.length < 8; index++) {
      write('secret_key', scheme.keygen(seeded(index)).secretKey.fill(0, 0, 32))
      write('seed', seeded(`rnd ${index}`))
      const calls = trace(() => wasm.sign(scheme.info.level))
      const attempts = calls[functions.indexOf('draw_places')].length
      if (attempts === 1) traces.push(calls)
    }
    expect(varying(traces)).toEqual(['draw_places', 'pack_hints'])
  })
})
