// Runs a shipped module with a probe on every branch, select and address, so that traces can be compared.
// This checks the compiler's output. What an engine makes of the WebAssembly is beyond it.
import { readFileSync } from 'node:fs'
import binaryen from 'binaryen'

/** The probes for one instruction. `$see` records the i32 on top of the stack, and leaves it there. */
function probed(line, functions) {
  const [operation] = line.trim().split(' ')
  const see = `i32.const ${functions.length - 1}\ncall $see\n`
  const beneath = (global, inner = '') => `global.set $${global}\n${inner}${see}global.get $${global}\n`
  if (/^(call_indirect|memory\.(grow|init))$/.test(operation)) throw new Error(`No probe for ${operation}`)
  if (/^memory\.(copy|fill)$/.test(operation)) return see + beneath('length', beneath('i32')) + line
  if (/\.store|_lane$/.test(operation) && /load|store/.test(operation)) return beneath(operation.split('.')[0]) + line
  if (/^(if|br_if|br_table|select)$|\.load|^i32\.(div|rem)_/.test(operation)) return see + line
  return line
}

/** `functions` receives the names of the module's functions, by index. */
function instrument(name, functions) {
  const original = binaryen.readBinary(readFileSync(new URL(`../dist/${name}.wasm`, import.meta.url)))
  original.setFeatures(binaryen.Features.All & ~binaryen.Features.GC & ~binaryen.Features.Strings)

  const lines = []
  let inHeader = false
  for (const line of original.emitStackIR().split('\n')) {
    const started = line.match(/^ \(func \$(\S+)/)?.[1]
    if (started) functions.push(started)
    else if (inHeader && !line.includes('(local')) lines.push(`i32.const ${functions.length - 1}\ncall $enter`)
    inHeader = Boolean(started) || (inHeader && line.includes('(local'))
    lines.push(probed(line, functions))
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

export function probedModule(name) {
  const functions = []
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
  const wasm = new WebAssembly.Instance(instrument(name, functions), { probe }).exports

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
  return { wasm, functions, trace, write, varying }
}
