// Finds or installs emscripten. Only its compiler, headers and linker are used: no libc, no glue, no binaryen.
import { existsSync, realpathSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { cachePath, findProgram, onceIn, report, run, writeAtomically } from './system.ts'

const pinnedVersion = '4.0.9'

export interface Toolchain {
  compile(args: string[], cwd: string): Promise<unknown>
  link(args: string[], cwd: string): Promise<unknown>
}

async function toolchainAt(emcc: string, env: object = {}): Promise<Toolchain> {
  const setting = async (name: string) => (await run(join(dirname(emcc), 'em-config'), [name], { env })).trim()
  const linker = join(await setting('LLVM_ROOT'), 'wasm-ld')
  // Debian puts LLVM's version in the name.
  const suffix = await setting('LLVM_ADD_VERSION').catch(() => '')
  const wasmLd = existsSync(`${linker}-${suffix}`) ? `${linker}-${suffix}` : linker
  return {
    compile: (args, cwd) => run(emcc, args, { cwd, env }),
    link: (args, cwd) => run(wasmLd, args, { cwd, env }),
  }
}

async function fromCondaForge(manager: string): Promise<Toolchain> {
  const prefix = cachePath(`emscripten-${pinnedVersion}`)
  await onceIn(prefix, () => {
    report(`Installing emscripten ${pinnedVersion} from conda-forge into ${prefix} (once; it takes a minute or two)`)
    const channel = ['--override-channels', '--channel', 'conda-forge']
    return run(manager, ['create', '--yes', '--prefix', prefix, ...channel, `emscripten=${pinnedVersion}`]).catch(
      (error: Error) => {
        throw new Error(`${error.message}\nTry again, or install emscripten yourself so that emcc is on PATH.`)
      },
    )
  })
  const bin = join(prefix, 'bin')
  const settings = {
    LLVM_ROOT: bin,
    BINARYEN_ROOT: prefix,
    NODE_JS: join(bin, 'node'),
    CACHE: join(prefix, 'em-cache'),
  }
  const config = join(prefix, 'twofold.emscripten')
  const lines = Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`)
  writeAtomically(config, lines.join(''))
  const env = { EM_CONFIG: config, PATH: `${bin}${delimiter}${process.env.PATH}`, EMCC_SKIP_SANITY_CHECK: '1' }
  return toolchainAt(join(bin, 'emcc'), env)
}

function fromPath(): Promise<Toolchain> | undefined {
  const emcc = findProgram('emcc')
  if (!emcc) return undefined
  return toolchainAt(existsSync(join(dirname(emcc), 'em-config')) ? emcc : realpathSync(emcc))
}

async function installSystemWide(): Promise<void> {
  if (findProgram('brew')) {
    report('Installing emscripten with Homebrew')
    await run('brew', ['install', 'emscripten'])
  } else if (findProgram('apt-get') && process.getuid?.() === 0) {
    report('Installing emscripten with apt')
    const env = { DEBIAN_FRONTEND: 'noninteractive' }
    await run('apt-get', ['update'], { env })
    await run('apt-get', ['install', '--yes', '--no-install-recommends', 'emscripten'], { env })
  }
}

export async function findToolchain(): Promise<Toolchain> {
  const onPath = fromPath()
  if (onPath) return onPath
  const manager = ['micromamba', 'mamba', 'conda'].map(findProgram).find(Boolean)
  if (manager) return fromCondaForge(manager)
  await installSystemWide()
  const installed = fromPath()
  if (installed) return installed
  const how = findProgram('apt-get') ? 'sudo apt-get install emscripten' : 'see https://emscripten.org'
  throw new Error(`Twofold needs emscripten to build its WebAssembly. Install it (${how}), then run this again.`)
}
