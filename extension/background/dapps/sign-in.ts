import type { Address } from 'viem'
import { CODES } from '../../provider/wire.ts'
import { RpcError } from './errors.ts'
import type { SignIn } from './views.ts'

// Sign-In with Ethereum (ERC-4361). It is recognised loosely, so that a small departure cannot dodge the refusal.

const INVITATION = /wants\s+you\s+to\s+sign\s+in\s+with\s+your\s+\S+\s+account:?/i
const MAX_DOMAIN_LENGTH = 300

/** The standard's lines in their order. Older libraries leave out one of the empty lines if there is no statement. */
const LAYOUT = new RegExp(
  [
    String.raw`^\S+ wants you to sign in with your Ethereum account:\n0x[\da-fA-F]{40}\n\n(.+\n\n|\n)?`,
    String.raw`URI: \S+\nVersion: 1\nChain ID: \d+\nNonce: [a-zA-Z\d]{8,}\nIssued At: \S+`,
    String.raw`(\nExpiration Time: \S+)?(\nNot Before: \S+)?(\nRequest ID: \S*)?(\nResources:(\n- \S+)*)?$`,
  ].join(''),
)

export interface Asker {
  origin: string
  address: Address
  chainId: number
  now: number
}

function isSameSite(domain: string, origin: string): boolean {
  const url = /^[a-z][a-z\d+.-]*:\/\//i.test(domain) ? domain : `https://${domain}`
  return /^\w+:\/\/[^\s/\\@?#]+\/?$/.test(url) && URL.canParse(url) && new URL(url).origin === origin
}

/** The standard lets a wallet only warn a developer whose page on this machine leaves out its `http://`. */
function isLocalWithoutScheme(domain: string, origin: string): boolean {
  const local = /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(new URL(origin).hostname)
  return local && isSameSite(`http://${domain}`, origin)
}

/** Refuses a text that is, or holds, a sign-in for any other scheme, host or port than those of `origin`. */
export function assertOwnSignIn(text: string, origin: string): void {
  const [before = '', ...after] = text.split(INVITATION)
  const domain = before.trim()
  if (after.length === 0) return
  if (after.length === 1 && (isSameSite(domain, origin) || isLocalWithoutScheme(domain, origin))) return
  throw new RpcError(
    CODES.unauthorized,
    `Twofold refuses a sign-in for another site (ERC-4361). The message must begin with ${origin.replace('https://', '')} and invite to no other sign-in.`,
  )
}

/** Null unless the text is a sign-in. `doubts` are sentences about whatever else does not fit. */
export function readSignIn(text: string, asker: Asker): (SignIn & { doubts: string[] }) | null {
  const invitation = INVITATION.exec(text)
  if (!invitation) return null
  const domain = text.slice(0, invitation.index).trim()
  const rest = text.slice(invitation.index + invitation[0].length)
  // The statement comes first and may imitate a field.
  const lines = rest.split('\n')
  const field = (name: string): string | undefined =>
    lines
      .findLast((line) => line.startsWith(`${name}: `))
      ?.slice(name.length + 2)
      .trim()
  const address = /^\s*(0x[\da-f]{40})/i.exec(rest)?.[1]
  const chainId = Number(field('Chain ID') ?? asker.chainId)
  const doubts = [
    !LAYOUT.test(text) && 'This looks like a sign-in, but does not have the standard form. Read all of it.',
    isLocalWithoutScheme(domain, asker.origin) &&
      'The sign-in is for https, but this page uses http. Twofold allows that only for a page on this computer.',
    address?.toLowerCase() !== asker.address.toLowerCase() && 'The sign-in names another address than this account.',
    chainId !== asker.chainId &&
      `The sign-in names chain ${chainId}, but the signature holds on chain ${asker.chainId} only.`,
    Date.parse(field('Expiration Time') ?? '') < asker.now && 'The sign-in has expired already.',
  ]
  return {
    domain: domain.slice(0, MAX_DOMAIN_LENGTH),
    doubts: doubts.filter((doubt) => doubt !== false),
  }
}
