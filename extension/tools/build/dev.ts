// `npm run dev`: `npm start` with an extension that is built again, and reloads itself, whenever its source changes.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fingerprint } from './cache.ts'
import { buildFirefox } from './extension.ts'
import { inProject } from './paths.ts'
import { build } from './targets.ts'

const WATCHED = ['extension', 'wasm', 'manifest.json']
const PAUSE_MS = 700

// Outside dist/, so that nothing of this mode can be released.
const out = inProject('.cache/dev')
const draft = join(out, 'draft')

/** In a process of its own, which reads the manifest afresh. A build that fails leaves the last good one in place. */
async function rebuild(id: string): Promise<boolean> {
  const args = ['extension/tools/build/run.js', 'extension/tools/build/index.ts', '--out', draft]
  const [code] = await once(spawn(process.execPath, args, { cwd: inProject(), stdio: 'inherit' }), 'close')
  if (code !== 0) return false
  const reloader = readFileSync(inProject('extension/tools/build/dev-reload.js'), 'utf8')
  appendFileSync(join(draft, 'background.js'), `\n;{\nconst BUILD = '${id}'\n${reloader}}\n`)
  cpSync(draft, join(out, 'chrome'), { recursive: true })
  buildFirefox(draft, join(out, 'firefox'))
  // Written last, since it is the extension's signal that the other files are whole.
  for (const browser of ['chrome', 'firefox']) writeFileSync(join(out, browser, 'dev-build.txt'), id)
  return true
}

/** Compares contents, since file events miss the editors that save by renaming. */
async function watch(built: string): Promise<never> {
  for (;;) {
    await sleep(PAUSE_MS, undefined, { ref: false })
    let id: string
    try {
      id = fingerprint(WATCHED)
    } catch {
      // A file went away while the folder was read.
      continue
    }
    if (id === built) continue
    built = id
    console.log('▸ Building again')
    console.log((await rebuild(id)) ? '  Built. The extension reloads.' : '  The build failed. The last one stays.')
  }
}

await build([])
rmSync(out, { recursive: true, force: true })
console.log('▸ .cache/dev')
const first = fingerprint(WATCHED)
if (!(await rebuild(first))) throw new Error('The extension could not be built; see above.')
void watch(first)
// Loaded only now, since it imports the compiled contracts.
const { start } = await import('../cli/start.ts')
process.exitCode = await start(process.argv.slice(2), out)
