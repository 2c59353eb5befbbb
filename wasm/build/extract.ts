// @oqs/liboqs-js embeds each module in glue code that a service worker cannot load. This lifts the module out, and
// gives its minified imports and exports their names back. Its code and data stay as they are.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runInNewContext } from 'node:vm'
import { liboqsJsFolder } from './liboqs-js.ts'

export function liboqsJsFile(moduleName: string): string {
  return join(liboqsJsFolder, 'dist', `${moduleName.replace('liboqs-', '')}.min.js`)
}

function capture(glue: string, pattern: RegExp): string {
  const found = glue.match(pattern)?.[1]
  if (!found) throw new Error(`@oqs/liboqs-js is not laid out like version 0.15.1: nothing matches ${pattern}.`)
  return found
}

function leb128(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >>> 7)]
}

function encodeName(name: string): number[] {
  return [name.length, ...Buffer.from(name)]
}

function reader(bytes: Uint8Array) {
  let offset = 0
  const take = (length: number) => bytes.subarray(offset, (offset += length))
  const integer = (): number => {
    const byte = take(1)[0]!
    return byte < 128 ? byte : (byte & 127) + 128 * integer()
  }
  return { take, integer, name: () => Buffer.from(take(integer())).toString(), done: () => offset >= bytes.length }
}

/** Rewrites the import or the export section. In both, an entry ends in a kind and an index: all imports are functions. */
function renameEntries(section: Uint8Array, isImport: boolean, names: Record<string, string>): Uint8Array {
  const input = reader(section)
  const output = leb128(input.integer())
  while (!input.done()) {
    if (isImport) output.push(...encodeName(input.name() && 'env'))
    const minified = input.name()
    // The imports left over are exit, and the printing that precedes it.
    output.push(...encodeName(names[minified] ?? (isImport ? 'abort' : minified)))
    output.push(...input.take(1), ...leb128(input.integer()))
  }
  return Uint8Array.from(output)
}

export function extractModule(path: string): Uint8Array {
  const whole = readFileSync(path, 'utf8')
  const literal = capture(whole, /\?\?=\w+\(('\0asm[^]*')\);return/)
  const glue = whole.replace(literal, '')
  // A byte is one character. The zero byte may be written as one above 255.
  const module = Uint8Array.from(runInNewContext(literal) as string, (letter) => {
    const code = letter.charCodeAt(0)
    return code > 255 ? 0 : code
  })

  const imports = {
    [capture(glue, /(\w):a=>\{var b=\w+\.length;a>>>=0/)]: 'grow',
    [capture(glue, /(\w):\(a,b\)=>\{\w+\(\w+\.subarray\(a,a\+b\)\);return 0\}/)]: 'random',
  }
  const exports = {
    ...Object.fromEntries([...glue.matchAll(/d\._(\w+)=c\.(\w+);/g)].map(([, name, minified]) => [minified, name])),
    [capture(glue, /=c\.(\w+);\w+\(\);return/)]: 'memory',
    [capture(glue, /=!0;\w+\.(\w+)\(\);\w+\?\.\(d\)/)]: 'initialize',
  }

  const [importSection, exportSection] = [2, 7]
  const input = reader(module)
  const output = [input.take(8)]
  while (!input.done()) {
    const id = input.integer()
    let section = input.take(input.integer())
    if (id === importSection) section = renameEntries(section, true, imports)
    if (id === exportSection) section = renameEntries(section, false, exports)
    output.push(Uint8Array.of(id, ...leb128(section.length)), section)
  }
  return Buffer.concat(output)
}
