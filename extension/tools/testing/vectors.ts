import { existsSync, readFileSync } from 'node:fs'
import { describe, it } from 'vitest'

/**
 * A suite over a file of public test vectors. They are not part of the project: they are looked for in
 * $TWOFOLD_VECTORS, else in ../shared/vectors. Without the file the suite is skipped, and says why.
 */
export function describeVectors(title: string, file: string, suite: (cases, whole) => void) {
  const folder = process.env.TWOFOLD_VECTORS ?? new URL('../../../../shared/vectors', import.meta.url).pathname
  const path = `${folder}/${file}`
  describe(title, () => {
    if (!existsSync(path)) {
      console.warn(`Skipped "${title}": the public test vectors ${file} are absent. See docs/testing.md.`)
      return it.skip(`needs the public test vectors ${file}`, () => {})
    }
    const whole = JSON.parse(readFileSync(path, 'utf8'))
    suite(whole.cases, whole)
  })
}
