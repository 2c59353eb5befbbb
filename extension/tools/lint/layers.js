// An ESLint rule that holds the direction of imports, type imports included. It is JavaScript, since ESLint loads it.
import { dirname, join, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

const ROOT = fileURLToPath(new URL('../../..', import.meta.url))

/**
 * For each folder, its parts from the top down. A part imports only from those below it, and parts that stand in one
 * list do not import each other. So no two folders can form a cycle. `.` stands for the folder's own files. In a folder
 * that is not listed, its subfolders may import its own files, and nothing else.
 */
const LAYERS = {
  '.': ['extension', 'contracts', 'wasm', '.'],
  contracts: ['tools', 'verifiers', 'dist', '.'],
  'contracts/verifiers': ['lms', 'generator', '.'],
  'contracts/verifiers/generator': ['.', 'evm'],
  wasm: ['build', '.', 'dist'],
  extension: ['tools', 'research', 'pages', 'background', 'provider', 'core'],
  'extension/core': ['.', 'chain', 'protocol', 'input', 'base'],
  'extension/core/chain': [['history', 'receiving'], 'verify', 'ens', '.'],
  'extension/background': ['.', 'api', ['dapps', 'books'], 'payments', 'history', 'accounts', 'vault'],
  'extension/background/payments': ['plan', 'outbox', '.'],
  'extension/pages': [['popup', 'approval', 'verifier'], 'ui'],
  'extension/pages/popup': [
    '.',
    'home',
    ['onboarding', 'recovery'],
    ['accounts', 'activity', 'payments', 'settings'],
    'parts',
    'shell',
  ],
  'extension/pages/ui': ['verify', 'owner', 'payment', '.'],
  'extension/research': [
    ['bench', 'lab'],
    'ui',
    'jobs',
    '.',
    ['blocks', 'curve', 'qds', 'schnorr'],
    'measure',
    'published',
    'schemes',
    'base',
  ],
  'extension/research/lab': ['.', ['blocks', 'curve', 'qds', 'schnorr'], 'parts'],
  'extension/tools': ['docs', 'gas', 'build', 'testing', 'cli', 'library'],
  'extension/tools/library': ['.', 'file-store', 'provider'],
}

/** Imports that run down and are still not allowed: who, and all that it may take from that folder. */
const DOORS = [
  { from: /^extension\/(pages|research)\//, into: 'extension/background/', only: /^api\/[^/]+$/ },
  { from: /^extension\/research\//, into: 'extension/pages/', only: /^ui\// },
]

/** The contract version that each generated ABI belongs to. */
const ABIS = { 'contracts/dist/abi.ts': 1, 'contracts/dist/v2.ts': 2 }

/** Why the file `from` must not import `to`, or null. Both are paths from the project's root. */
export function objection(from, to) {
  const version = ABIS[to]
  if (version && !new RegExp(`^extension/core/protocol/v${version}[.-]`).test(from)) {
    return `This ABI is version ${version}'s own. Ask contractVersion() for what you need.`
  }
  const door = DOORS.find((it) => it.from.test(from) && to.startsWith(it.into))
  if (door && !door.only.test(to.slice(door.into.length))) return `This part of ${door.into} is not for others.`

  const [own, other] = [from, to].map((path) => path.split('/').slice(0, -1))
  let depth = 0
  while (depth < own.length && own[depth] === other[depth]) depth++
  const [upper, lower] = [own[depth] ?? '.', other[depth] ?? '.']
  if (upper === lower) return null
  const folder = own.slice(0, depth).join('/') || '.'
  const layers = LAYERS[folder] ?? [upper, '.']
  const rank = (part) => layers.findIndex((layer) => [layer].flat().includes(part))
  if (rank(upper) >= 0 && rank(upper) < rank(lower)) return null
  return `In ${folder}, ${upper} must not import ${lower}. See extension/tools/lint/layers.js.`
}

export const layers = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const fromRoot = (path) => relative(ROOT, resolve(path)).replaceAll(sep, '/')
    function check({ source }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return
      const message = objection(fromRoot(context.filename), fromRoot(join(dirname(context.filename), source.value)))
      if (message) context.report({ node: source, message })
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    }
  },
}
