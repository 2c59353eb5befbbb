import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, it } from 'vitest'
import project from '../../../package.json'
import { PAGES, ROOT } from './manual.ts'

const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1])
const exists = (path) => existsSync(join(ROOT, path))

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(path) {
  const headings = found(PAGES.find((page) => page.path === path)?.prose ?? '', /^#+ (.+)$/gm)
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}

/** A path has a slash or a file's ending. URLs, npm scopes and the home folder are not the project's. */
const isPath = (code) => /^[\w.-]+(\/[\w.-]*)+$|^[\w.-]+\.(ts|js|json|md|sol|svelte|c)$/.test(code)

describe.each(PAGES)('$path', ({ path, text, prose }) => {
  it('links to files and headings that exist', () => {
    const links = [...found(prose, /\]\(([^)]+)\)/g), ...found(prose, /src="([^"]+)"/g)]
    const broken = links.filter((link) => {
      if (link.startsWith('https://')) return false
      const [file, anchor] = link.split('#')
      const target = file ? join(dirname(path), file) : path
      return !exists(target) || (anchor && !anchorsOf(target).includes(anchor))
    })
    expect(broken).toEqual([])
  })

  it('names paths and npm scripts that exist', () => {
    const paths = found(prose, /`([^`]+)`/g).filter(isPath)
    expect(paths.filter((path) => !exists(path))).toEqual([])
    expect(Object.keys(project.scripts)).toEqual(expect.arrayContaining(found(text, /npm run ([\w:-]+)/g)))
  })
})

it('reaches every page from the README', () => {
  const [readme, ...others] = PAGES
  expect(others.map(({ path }) => path).filter((path) => !readme.prose.includes(`](${path})`))).toEqual([])
})
