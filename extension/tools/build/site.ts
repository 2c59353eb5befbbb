import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../../../manifest.json' with { type: 'json' }
import { bundlePages } from './bundle.ts'
import { inProject } from './paths.ts'

const SITE_PAGES = ['verifier', 'bench', 'lab'] as const

const POLICY = manifest.content_security_policy.extension_pages

// Netlify and Cloudflare Pages read this file. The isolation gives the benchmark finer timers.
const HEADERS = `/*
  Content-Security-Policy: ${POLICY}
  Cross-Origin-Opener-Policy: ${manifest.cross_origin_opener_policy.value}
  Cross-Origin-Embedder-Policy: ${manifest.cross_origin_embedder_policy.value}
`

/** Writes the pages that need no wallet as a static site, and returns the files that went into it. */
export async function buildSite(out: string): Promise<Set<string>> {
  const modules = new Set<string>()
  await bundlePages(SITE_PAGES, out, modules)
  // For hosts that set no headers. A policy in the page cannot hold frame-ancestors.
  const meta = `<meta http-equiv="Content-Security-Policy" content="${POLICY.replace(/; frame-ancestors [^;]*/, '')}" />`
  for (const page of SITE_PAGES) {
    const file = join(out, page, 'index.html')
    writeFileSync(file, readFileSync(file, 'utf8').replace('<head>', `<head>\n    ${meta}`))
  }
  copyFileSync(inProject('extension/tools/build/site.html'), join(out, 'index.html'))
  writeFileSync(join(out, '_headers'), HEADERS)
  return modules
}
