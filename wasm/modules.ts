import { ModuleLoadError } from './errors.ts'

/** Remembers the result for each key, but not a failure, so that the next call tries again. */
export function remembered<T>(load: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const results = new Map<string, Promise<T>>()
  return (key) => {
    let result = results.get(key)
    if (!result) {
      results.set(key, (result = load(key)))
      result.catch(() => results.delete(key))
    }
    return result
  }
}

async function read(url: URL): Promise<BufferSource> {
  // Not an import: a service worker has no import(), and bundlers would try to resolve it.
  const fs = url.protocol === 'file:' ? globalThis.process?.getBuiltinModule('node:fs') : undefined
  if (fs) return fs.promises.readFile(url)
  const response = await fetch(url)
  if (!response.ok) throw new Error(`HTTP ${response.status}`)
  return response.arrayBuffer()
}

export const compileModule = remembered(async (name): Promise<WebAssembly.Module> => {
  try {
    // Vite turns this exact form into a table of emitted assets.
    return await WebAssembly.compile(await read(new URL(`./dist/${name}.wasm`, import.meta.url)))
  } catch (cause) {
    throw new ModuleLoadError(name, cause)
  }
})
