// Stock liboqs, a family at a time: its portable C files, unmodified, with the flags that its own CMake files give.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { SchemeInfo } from '../schemes.ts'
import { cFolder, ownFlags, type Program, type Unit } from './compile.ts'

/** The deepest stack of each family, with a margin. Too little makes the tests trap; it never corrupts memory. */
const stackKiB: Record<string, number> = { ml_dsa: 136, dilithium: 136, falcon: 96, mayo: 1152, sphincs: 16 }

const headers = [
  'oqs.h kem/kem.h sig/sig.h sig_stfl/sig_stfl.h common/common.h common/rand/rand.h',
  'common/aes/aes.h common/aes/aes_ops.h common/sha2/sha2.h common/sha2/sha2_ops.h',
  'common/sha3/sha3.h common/sha3/sha3_ops.h common/sha3/sha3x4.h common/sha3/sha3x4_ops.h',
].flatMap((line) => line.split(' '))

const keccak = 'common/sha3/xkcp_low/KeccakP-1600/plain-64bits'
const sha3 = ['common/sha3/sha3.c', 'common/sha3/xkcp_sha3.c', `${keccak}/KeccakP-1600-opt64.c`]
const sharedFiles = ['sig/sig.c', 'common/common.c', 'common/pqclean_shims/fips202.c', ...sha3]
const familyFiles: Record<string, string[]> = {
  mayo: ['common/aes/aes.c', 'common/aes/aes_impl.c', 'common/aes/aes_c.c'],
  sphincs: ['common/sha2/sha2.c', 'common/sha2/sha2_impl.c', 'common/sha2/sha2_c.c'],
}

const entries = ['new', 'free', 'keypair', 'sign', 'verify', 'sign_with_ctx_str', 'verify_with_ctx_str']

/** liboqs's spelling in file and macro names: `ml_dsa_44`, `dilithium_2`, `sphincs_sha2_128f_simple`. */
function identifier(name: string): string {
  return name
    .toLowerCase()
    .replace('+', '')
    .replaceAll('-', '_')
    .replace(/(?<=dilithium)(?=\d)/, '_')
}

function portableUnit(folder: string, id: string): Unit {
  const cmake = readFileSync(join(folder, 'CMakeLists.txt'), 'utf8')
  const target = `${id}_(?:ref|clean|opt)`
  const files = cmake.match(`add_library\\(${target} OBJECT ([^)]+)\\)`)?.[1]
  if (!files) throw new Error(`liboqs has no portable implementation of ${id}.`)
  const flags = cmake.match(`target_compile_options\\(${target} PUBLIC (-D[^)]+)\\)`)?.[1]?.split(' ') ?? []
  const own = cmake.match(`target_include_directories\\(${target} PRIVATE \\S+_LIST_DIR}/([^)]+)\\)`)?.[1] ?? ''
  return { files: files.split(' ').map((file) => join(folder, file)), flags: [...flags, `-I${join(folder, own)}`] }
}

/** `sets` are of one family. Its headers are gathered under `work`. */
export function liboqsProgram(source: string, sets: SchemeInfo[], work: string): Program {
  const src = join(source, 'src')
  const family = identifier(sets[0]!.family)
  const ids = sets.map(({ name }) => identifier(name))

  const include = join(work, 'include')
  mkdirSync(join(include, 'oqs'), { recursive: true })
  for (const header of [...headers, `sig/${family}/sig_${family}.h`])
    copyFileSync(join(src, header), join(include, 'oqs', basename(header)))
  const enabled = [family.toUpperCase(), ...ids].map((id) => `OQS_ENABLE_SIG_${id} 1`)
  const settings = [...enabled, 'OQS_VERSION_TEXT "0.13.0"', 'OQS_HAVE_ALIGNED_ALLOC 1']
  writeFileSync(join(include, 'oqs/oqsconfig.h'), settings.map((setting) => `#define ${setting}\n`).join(''))

  const flags = ['-flto', '-std=gnu11', '-w', '-fno-builtin-fprintf', `-I${include}`, `-I${src}/common/pqclean_shims`]
  const shared = [...sharedFiles, ...(familyFiles[family] ?? [])].map((file) => join(src, file))
  const variants = ids.map((id) => portableUnit(join(src, 'sig', family), id))
  return {
    units: [
      { files: [join(cFolder, 'liboqs.c')], flags: [...ownFlags, '-fno-builtin'] },
      { files: shared, flags },
      ...variants.map((unit) => ({ files: unit.files, flags: [...unit.flags, ...flags] })),
    ],
    stackSize: stackKiB[family]! * 1024,
    exports: ['malloc', 'free', ...entries.map((entry) => `OQS_SIG_${entry}`)],
  }
}
