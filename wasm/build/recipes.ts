// Every file in wasm/dist: what it depends on, and how to make it.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { schemes, stockModuleName, type SchemeInfo } from '../schemes.ts'
import { cFolder, compileProgram, ownFlags, type Program } from './compile.ts'
import { crateSource, liboqsCrate, secp256k1Crate } from './crates.ts'
import { extractModule, liboqsJsFile } from './extract.ts'
import { liboqsProgram } from './liboqs.ts'
import { licenseText } from './licenses.ts'
import type { Toolchain } from './toolchain.ts'

export interface Recipe {
  /** In wasm/dist. */
  file: string
  /** Whatever decides the result. The module is rebuilt when any of it changes. */
  inputs: unknown[]
  make(work: string, toolchain: () => Promise<Toolchain>): Promise<Uint8Array>
}

const readC = (file: string) => readFileSync(join(cFolder, file), 'utf8')
const readScript = (file: string) => readFileSync(new URL(file, import.meta.url), 'utf8')

function compiled(name: string, inputs: unknown[], program: (work: string) => Promise<Program>): Recipe {
  return {
    file: `${name}.wasm`,
    inputs: [readScript('compile.ts'), readC('runtime.c'), readC('export.h'), ...inputs],
    make: async (work, toolchain) => compileProgram(await toolchain(), await program(work), work),
  }
}

/** A module of our own C alone. `files` includes the headers. */
function own(name: string, files: string[], stackSize: number): Recipe {
  const sources = files.filter((file) => file.endsWith('.c')).map((file) => join(cFolder, file))
  const units = [{ files: sources, flags: [...ownFlags, '-flto'] }]
  return compiled(name, [files.map(readC), stackSize], async () => ({ units, stackSize }))
}

function secp256k1(): Recipe {
  const stackSize = 16_384
  const settings = [
    '-DENABLE_MODULE_RECOVERY',
    '-DUSE_EXTERNAL_DEFAULT_CALLBACKS',
    // 26-bit limbs: WebAssembly has no 128-bit product.
    '-DUSE_FORCE_WIDEMUL_INT64',
    // Tables of 128 KiB for verifying and 22 KiB for signing.
    '-DECMULT_WINDOW_SIZE=12',
    '-DCOMB_BLOCKS=11',
    '-DCOMB_TEETH=6',
  ]
  return compiled('secp256k1', [secp256k1Crate, settings, stackSize, readC('secp256k1.c')], async () => {
    const source = await crateSource(secp256k1Crate)
    const library = ['secp256k1.c', 'precomputed_ecmult.c', 'precomputed_ecmult_gen.c']
    const units = [
      { files: library.map((file) => join(source, 'src', file)), flags: [...settings, '-w'] },
      { files: [join(cFolder, 'secp256k1.c')], flags: [...ownFlags, `-I${source}/include`] },
    ]
    return { units, stackSize }
  })
}

function stock(name: string, sets: SchemeInfo[]): Recipe {
  if (sets[0]?.implementation === 'liboqs-js') {
    const path = liboqsJsFile(name)
    return {
      file: `${name}.wasm`,
      inputs: [readScript('extract.ts'), readFileSync(path, 'utf8')],
      make: async () => extractModule(path),
    }
  }
  const inputs = [liboqsCrate, sets.map((set) => set.name), readScript('liboqs.ts'), readC('liboqs.c')]
  return compiled(name, inputs, async (work) => liboqsProgram(await crateSource(liboqsCrate), sets, work))
}

const shakeFiles = ['shake.c', 'keccak.c', 'keccak.h', 'keccak-f.h', 'simd.h']

function filesIn(folder: string): string[] {
  const files = readdirSync(join(cFolder, folder)).filter((file) => /^[\w-]+\.[ch]$/.test(file))
  return files.sort().map((file) => `${folder}/${file}`)
}

/** Relative to wasm/c. */
export const mlDsaFiles = (): string[] => [...shakeFiles, ...filesIn('ml-dsa')]
export const lmsFiles = (): string[] => filesIn('lms')

export function recipes(): Recipe[] {
  const inLiboqs = schemes.filter(({ family }) => family !== 'ECDSA' && family !== 'LMS')
  const setsIn = (name: string) => inLiboqs.filter((scheme) => stockModuleName(scheme) === name)
  return [
    secp256k1(),
    own('recover', ['recover.c'], 8192),
    own('shake', shakeFiles, 1024),
    own('ml-dsa', mlDsaFiles(), 73_728),
    own('lms', lmsFiles(), 8192),
    ...[...new Set(inLiboqs.map(stockModuleName))].map((name) => stock(name, setsIn(name))),
    {
      file: 'LICENSES.txt',
      inputs: [liboqsCrate, secp256k1Crate, readScript('licenses.ts')],
      make: async () => Buffer.from(await licenseText()),
    },
  ]
}
