import { afterEach, expect, it, vi } from 'vitest'

const [A, B] = ['a', 'b'].map((digit) => digit.repeat(32))

/** A page that has just opened, on storage that holds `text`. */
async function page(text) {
  const storage = { text, getItem: () => storage.text, setItem: (_, next) => (storage.text = next) }
  vi.stubGlobal('localStorage', storage)
  vi.resetModules()
  return { storage, ...(await import('./used-keys.ts')) }
}
afterEach(() => vi.unstubAllGlobals())

it.each([A, `{"format":2,"items":["${A}","bb`])('remembers the used key in %s', async (text) => {
  const { storage, spendKeys } = await page(text)
  expect(() => spendKeys([A])).toThrow('signs once')
  expect(spendKeys([B])).toBe(true)
  expect(JSON.parse(storage.text)).toEqual({ format: 2, items: [A, B] })
})

it('signs with no imported key over a newer format, which stays', async () => {
  const { storage, spendKeys } = await page('{"format":3}')
  expect(() => spendKeys([A])).toThrow('newer version')
  expect([spendKeys([]), storage.text]).toEqual([true, '{"format":3}'])
})
