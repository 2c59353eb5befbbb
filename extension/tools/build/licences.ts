import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inProject } from './paths.ts'

// Compiled into the contracts' bytecode, where no bundler sees it.
const IN_CONTRACTS = ['@openzeppelin/contracts']

const RULE = '='.repeat(80)

/** Writes our licence, and those of the npm packages among `modules` and of the sources of the WASM files. */
export function writeLicences(out: string, modules: Iterable<string>): void {
  const folders = new Set(IN_CONTRACTS.map((name) => inProject('node_modules', name)))
  for (const id of modules) {
    const folder = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(id.replaceAll('\\', '/'))?.[1]
    if (folder && existsSync(folder)) folders.add(folder)
  }
  const notices = [...new Set([...folders].map(notice))].sort()
  const wasm = readFileSync(inProject('wasm/dist/LICENSES.txt'), 'utf8')
  const title = 'Twofold contains the following software, each under its own licence.\n'
  writeFileSync(join(out, 'THIRD-PARTY-LICENSES.txt'), [title, ...notices, wasm].join(`\n${RULE}\n`))
  writeFileSync(join(out, 'LICENSE.txt'), readFileSync(inProject('LICENSE')))
}

function notice(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
  if (files.length === 0 && !license) throw new Error(`${name} is bundled, but states no licence.`)
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').trim())
  const fallback = `By ${author?.name ?? author ?? 'its authors'}. The package names its licence and carries no text of it.`
  return `${name} ${version} (${license})\n\n${texts.join('\n\n') || fallback}\n`
}
