import { expect, type BrowserContext, type Page } from '@playwright/test'
import { generateKeyPairSync, randomBytes } from 'node:crypto'
import { RELYING_PARTY, softwarePasskey } from '../../extension/core/protocol/passkey.ts'

// A passkey in DevTools' virtual authenticator. Each page has an authenticator of its own, so the key is carried along.

const AUTHENTICATOR = {
  protocol: 'ctap2',
  transport: 'usb',
  hasResidentKey: true,
  hasUserVerification: true,
  isUserVerified: true,
  automaticPresenceSimulation: true,
} as const

/** A security key. Plug it into a page before pressing "Create the passkey" or "Use the passkey" there. */
export function virtualPasskey() {
  const credentials = new Map()
  const plugged = new WeakMap()

  async function plugInto(page: Page) {
    const devtools = await page.context().newCDPSession(page)
    await devtools.send('WebAuthn.enable')
    const { authenticatorId } = await devtools.send('WebAuthn.addVirtualAuthenticator', { options: AUTHENTICATOR })
    for (const credential of credentials.values()) {
      await devtools.send('WebAuthn.addCredential', { authenticatorId, credential })
    }
    devtools.on('WebAuthn.credentialAdded', ({ credential }) => credentials.set(credential.credentialId, credential))
    return (isUserVerified: boolean) => devtools.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified })
  }

  const key = {
    /** With `refuses`, its user fails the check of who they are. */
    async plug(page: Page, { refuses = false } = {}) {
      if (!plugged.has(page)) plugged.set(page, await plugInto(page))
      await plugged.get(page)(!refuses)
    },

    /** Puts a passkey on it with no page. `sign` is for its test signature. */
    preload() {
      const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
      const credentialId = randomBytes(16).toString('base64')
      credentials.set(credentialId, {
        credentialId,
        isResidentCredential: true,
        rpId: RELYING_PARTY,
        privateKey: privateKey.export({ type: 'pkcs8', format: 'der' }).toString('base64'),
        userHandle: credentialId,
        signCount: 0,
      })
      const { point, sign } = softwarePasskey(Buffer.from(privateKey.export({ format: 'jwk' }).d!, 'base64url'))
      return { owner: { kind: 'passkey', point } as const, sign }
    },

    /** On a page that shows EnrolOwner for a passkey. */
    async enrol(page: Page) {
      await key.plug(page)
      await page.getByRole('button', { name: 'Create the passkey' }).click()
    },

    /** Answers what the approval window asks next, and waits until that has left it. */
    async sign(extension: { context: BrowserContext }, title = 'Sign with your passkey') {
      const page = await ownerWindow(extension, title)
      await key.plug(page)
      const button = (await page.getByRole('button', { name: 'Use the passkey' }).elementHandle())!
      await button.click()
      await button.waitForElementState('hidden').catch((error) => page.isClosed() || Promise.reject(error))
    },
  }
  return key
}

/** The approval window, once it has this title. */
export async function ownerWindow({ context }: { context: BrowserContext }, title: string): Promise<Page> {
  let page!: Page
  await expect(async () => {
    page = context.pages().findLast((it) => it.url().includes('/approval/'))!
    expect(await page.locator('h1').allTextContents()).toEqual([title])
  }).toPass({ timeout: 60_000, intervals: [50] })
  await page.setViewportSize({ width: 420, height: 660 })
  return page
}
