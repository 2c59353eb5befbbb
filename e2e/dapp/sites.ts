import { expect, type Frame, type Page } from '@playwright/test'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { rolldown } from 'rolldown'
import { inProject } from '../../extension/tools/build/paths.ts'

async function bundle(name: string): Promise<string> {
  const build = await rolldown({ input: inProject(`e2e/dapp/${name}.ts`), platform: 'browser', logLevel: 'silent' })
  const { output } = await build.generate({ format: 'iife', codeSplitting: false })
  await build.close()
  return output[0].code
}

/** Serves /wagmi, /ethers and an empty page on loopback. Each name before `.localhost` is an origin of its own. */
export async function serveSites() {
  const server = createServer(async ({ url }, response) => {
    const [, name, isScript] = /^\/(wagmi|ethers)(\.js)?/.exec(url!) ?? []
    response.setHeader('content-type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`)
    response.end(
      isScript ? await bundle(name) : `<!doctype html><body>${name ? `<script src="/${name}.js"></script>` : ''}`,
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    origin: (name: string) => `http://${name}.localhost:${(server.address() as AddressInfo).port}`,
    stop() {
      server.close()
      server.closeAllConnections()
    },
  }
}

/** Presses a button of a page that page.ts built, and gives its result. */
export async function press(page: Page, action: string, args: unknown = null) {
  await page.getByLabel('Arguments').fill(JSON.stringify(args))
  await page.getByRole('button', { name: action, exact: true }).click()
  await expect(page.locator('output')).not.toBeEmpty({ timeout: 60_000 })
  const { result, error } = JSON.parse((await page.locator('output').textContent())!)
  if (error) throw new Error(error)
  return result
}

/** The bare provider of a page or a frame. To the browser, a call from a test counts as following a click. */
export function providerOf(frame: Page | Frame) {
  async function ask(method: string, params: unknown[]) {
    const answer = await frame.evaluate(
      (request) =>
        window.ethereum.request(request).then(
          (result) => ({ result }),
          ({ code, message }) => ({ error: { code, message } }),
        ),
      { method, params },
    )
    if (answer.error) throw Object.assign(new Error(answer.error.message), answer.error)
    return answer.result
  }
  return (method: string, ...params) => {
    const answer = ask(method, params)
    answer.catch(() => {}) // The test looks at it once the user has decided.
    return answer
  }
}

export const refused = (request: Promise<unknown>, code: number, text = '') =>
  expect(request).rejects.toMatchObject({ code, message: expect.stringContaining(text) })
