// `node extension/tools/build/run.js <script.ts> [arguments]`: installs the npm packages if needed, then runs the script.
// It is plain JavaScript with no dependencies, because it runs in a fresh clone.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { fileURLToPath, pathToFileURL } from 'node:url'

const root = new URL('../../../', import.meta.url)

function readJson(path) {
  try {
    return JSON.parse(readFileSync(new URL(path, root), 'utf8'))
  } catch {
    return undefined
  }
}

function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19)) return
  console.error(
    `Twofold needs Node.js 20 (from 20.19), 22 (from 22.13), or 24 and later. This is ${process.versions.node}.`,
  )
  process.exit(1)
}

function installPackages() {
  // npm writes this record last, so an interrupted installation has none.
  const installed = readJson('node_modules/.package-lock.json')?.packages
  const wanted = Object.entries(readJson('package-lock.json').packages).filter(
    ([path, { optional }]) => path && !optional,
  )
  if (wanted.every(([path, { version }]) => installed?.[path]?.version === version)) return
  console.log('Installing the npm packages…')
  const command = `npm ${existsSync(new URL('node_modules', root)) ? 'install' : 'ci'} --include=dev --ignore-scripts --no-audit --no-fund`
  if (spawnSync(command, { cwd: fileURLToPath(root), stdio: 'inherit', shell: true }).status === 0) return
  console.error(`"${command}" failed; see above.`)
  process.exit(1)
}

requireNode()
installPackages()
const { register } = await import('tsx/esm/api')
register()
process.argv.splice(1, 1)
try {
  await import(pathToFileURL(process.argv[1]).href)
} catch (error) {
  // A plain Error is one of our own sentences, such as what to install. Anything else is a bug, and needs its stack.
  console.error(error?.constructor === Error && !error.code ? `\n${error.message}` : error)
  process.exit(1)
}
