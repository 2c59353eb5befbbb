import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundlePages, bundleScript, PAGES, SCRIPTS, type Page, type Script } from './bundle.ts'
import { writeIcons } from './icons.ts'
import { chromeManifest, firefoxManifest, type Manifest } from './manifest.ts'

export type Entry = Page | Script
export const ENTRIES = [...PAGES, ...Object.keys(SCRIPTS)] as readonly Entry[]

/** Writes the Chrome extension into `out`, and returns the files that went into it. */
export async function buildChrome(out: string, entries: readonly Entry[] = ENTRIES): Promise<Set<string>> {
  const modules = new Set<string>()
  mkdirSync(out, { recursive: true })
  rmSync(join(out, 'assets'), { recursive: true, force: true })
  const pages = PAGES.filter((page) => entries.includes(page))
  // Bundled alone, the popup starts from one script and one style sheet. Each further file would delay it.
  for (const group of [pages.filter((page) => page === 'popup'), pages.filter((page) => page !== 'popup')]) {
    await bundlePages(group, out, modules)
  }
  for (const entry of entries) if (entry in SCRIPTS) await bundleScript(entry as Script, out, modules)
  await writeIcons(out)
  writeManifest(out, narrow(chromeManifest, entries))
  return modules
}

/** The Firefox extension is the Chrome one with another manifest. */
export function buildFirefox(chrome: string, out: string, entries: readonly Entry[] = ENTRIES): void {
  cpSync(chrome, out, { recursive: true })
  writeManifest(out, narrow(firefoxManifest, entries))
}

/** A browser refuses a manifest that names a missing script. */
function narrow(manifest: Manifest, entries: readonly Entry[]): Manifest {
  return {
    ...manifest,
    background: entries.includes('background') ? manifest.background : undefined,
    content_scripts: manifest.content_scripts?.filter(({ js }) => entries.some((entry) => js.includes(`${entry}.js`))),
  }
}

function writeManifest(out: string, manifest: Manifest): void {
  writeFileSync(join(out, 'manifest.json'), `${JSON.stringify(manifest, null, 2)}\n`)
}
