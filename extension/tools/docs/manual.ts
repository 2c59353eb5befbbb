// The manual as its tests read it: README.md, SECURITY.md and the pages in docs/.
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url))

const FENCED = /^```(\w*)\n([^]*?)^```$/gm

/** `prose` is the page without its fenced blocks. */
export const PAGES = ['README.md', 'SECURITY.md', ...readdirSync(`${ROOT}docs`).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith('.md'))
  .map((path) => {
    const text = readFileSync(ROOT + path, 'utf8')
    const blocks = [...text.matchAll(FENCED)].map(([, language, code]) => ({ path, language, code }))
    return { path, text, blocks, prose: text.replace(FENCED, '') }
  })
