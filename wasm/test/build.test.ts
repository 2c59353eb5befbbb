import { once } from 'node:events'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { createServer } from 'node:http'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { cFolder } from '../build/compile.ts'
import { crateSource } from '../build/crates.ts'
import { cachePath, findProgram, run, sha256, withCacheLock } from '../build/system.ts'
import { findToolchain } from '../build/toolchain.ts'

let folder

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'twofold-build-'))
  vi.stubEnv('XDG_CACHE_HOME', folder)
  vi.spyOn(console, 'error').mockImplementation(() => {})
})

afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(folder, { recursive: true, force: true })
})

/** Leaves these programs alone on PATH. */
function keepOnPath(...programs) {
  for (const name of programs)
    writeFileSync(join(folder, name), `#!/bin/sh\nexec ${findProgram(name)} "$@"\n`, { mode: 0o755 })
  vi.stubEnv('PATH', folder)
}

describe('without cargo, a crate', () => {
  async function serveCrate() {
    mkdirSync(join(folder, 'demo-1.0.0/c'), { recursive: true })
    writeFileSync(join(folder, 'demo-1.0.0/c/demo.c'), 'int demo;')
    await run('tar', ['-czf', 'demo.crate', 'demo-1.0.0'], { cwd: folder })
    const archive = readFileSync(join(folder, 'demo.crate'))
    const requests = []
    const server = createServer(({ url }, response) => {
      requests.push(url)
      response.writeHead(url.startsWith('/demo/') ? 200 : 404).end(archive)
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => server.close())
    vi.stubEnv('TWOFOLD_CRATES_URL', `http://127.0.0.1:${server.address().port}`)
    keepOnPath('tar', 'gzip')
    return { requests, crate: { name: 'demo', version: '1.0.0+c-2', sha256: sha256(archive), folder: 'c' } }
  }

  it('is downloaded once', async () => {
    const { requests, crate } = await serveCrate()
    await Promise.all([crateSource(crate), crateSource(crate)])
    expect(readFileSync(join(await crateSource(crate), 'demo.c'), 'utf8')).toBe('int demo;')
    expect(requests).toEqual(['/demo/demo-1.0.0%2Bc-2.crate'])
  })

  it('is not unpacked if its checksum differs', async () => {
    const { crate } = await serveCrate()
    await expect(crateSource({ ...crate, sha256: sha256('other') })).rejects.toThrow('not the pinned')
    expect(existsSync(cachePath('sources'))).toBe(false)
  })

  it('that cannot be had says what to do', async () => {
    const { crate } = await serveCrate()
    await expect(crateSource({ ...crate, name: 'absent' })).rejects.toThrow('Check the connection, or install cargo')
  })
})

it('names emscripten when nothing can install it', async () => {
  keepOnPath()
  await expect(findToolchain()).rejects.toThrow('needs emscripten')
})

describe('the lock on the cache', () => {
  it('lets one build run at a time, and survives a failed one', async () => {
    const events = []
    const build = (fails) => async () => {
      events.push('start')
      await sleep(20)
      events.push('end')
      if (fails) throw new Error('failed')
    }
    const results = await Promise.allSettled([withCacheLock(build(true)), withCacheLock(build(false))])
    expect(results.map(({ status }) => status)).toEqual(['rejected', 'fulfilled'])
    expect(events).toEqual(['start', 'end', 'start', 'end'])
  })

  it('is taken over from a build that died', async () => {
    mkdirSync(cachePath())
    writeFileSync(cachePath('lock'), '')
    utimesSync(cachePath('lock'), 0, 0)
    expect(await withCacheLock(async () => 'built')).toBe('built')
  })
})

it('leaves no path of this machine in a module', () => {
  const dist = join(cFolder, '../dist')
  const modules = readdirSync(dist).filter((file) => file.endsWith('.wasm'))
  expect(modules).toContain('ml-dsa.wasm')
  for (const file of modules)
    for (const path of [cFolder, `${homedir()}/.cache`, 'twofold-wasm-', 'twofold/sources'])
      expect(readFileSync(join(dist, file)).includes(path), `${path} in ${file}`).toBe(false)
})
