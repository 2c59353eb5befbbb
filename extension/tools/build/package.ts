// `npm run package`: the zips for the Chrome Web Store and addons.mozilla.org, and the static site.
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { chromeManifest } from './manifest.ts'
import { inProject } from './paths.ts'
import { build } from './targets.ts'
import { zipFolder } from './zip.ts'

const MAX_BYTES = 3_000_000

await build(['extension', 'site'])

// The Chrome Web Store gives the extension a key of its own, and refuses one in the manifest.
const storeManifest = Buffer.from(`${JSON.stringify({ ...chromeManifest, key: undefined }, null, 2)}\n`)
const zips = {
  chrome: zipFolder(inProject('dist/chrome'), { 'manifest.json': storeManifest }),
  firefox: zipFolder(inProject('dist/firefox')),
}

for (const [browser, zip] of Object.entries(zips)) {
  const file = `dist/twofold-${browser}-${chromeManifest.version}.zip`
  if (zip.length >= MAX_BYTES) throw new Error(`${file} would take ${zip.length} bytes; the limit is ${MAX_BYTES}.`)
  writeFileSync(inProject(file), zip)
  console.log(`${createHash('sha256').update(zip).digest('hex')}  ${file} (${(zip.length / 1e6).toFixed(2)} MB)`)
}
