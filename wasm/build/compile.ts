// From C files to a standalone module.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Toolchain } from './toolchain.ts'

export const cFolder = fileURLToPath(new URL('../c/', import.meta.url))

/** Files that share flags. Their base names must differ. */
export interface Unit {
  files: string[]
  flags: string[]
}

export interface Program {
  units: Unit[]
  /** A multiple of 16. The stack is wiped whole after each use of a secret, so it should be little more than needed. */
  stackSize: number
  /** Beyond the functions marked `EXPORT`. */
  exports?: string[]
}

/** NDEBUG keeps paths out of the module. */
const commonFlags = ['-O3', '-msimd128', '-mbulk-memory', '-DNDEBUG', '-fvisibility=hidden']

export const ownFlags = ['-std=c11', '-Wall', '-Wextra']

/** Compiles in the empty folder `work`, and returns the module. */
export async function compileProgram(toolchain: Toolchain, program: Program, work: string): Promise<Uint8Array> {
  // The compiler invents calls to memcpy after link-time optimisation, so the runtime must stay out of it.
  const runtime = {
    files: [join(cFolder, 'runtime.c')],
    flags: [...ownFlags, '-fno-builtin', `-DSTACK_SIZE=${program.stackSize}`],
  }
  const objects: string[] = []
  for (const [index, { files, flags }] of [runtime, ...program.units].entries()) {
    const folder = join(work, `${index}`)
    mkdirSync(folder)
    await toolchain.compile(['-c', ...commonFlags, ...flags, ...files], folder)
    objects.push(
      ...readdirSync(folder)
        .sort()
        .map((object) => `${index}/${object}`),
    )
  }
  const layout = ['--stack-first', '-z', `stack-size=${program.stackSize}`, `--global-base=${program.stackSize}`]
  const exports = (program.exports ?? []).map((name) => `--export=${name}`)
  // Function names stay in: profiles and the constant-time test need them.
  const options = ['--no-entry', '--fatal-warnings', '--lto-O3', ...layout, ...exports]
  await toolchain.link([...options, ...objects, '-o', 'out.wasm'], work)
  return readFileSync(join(work, 'out.wasm'))
}
