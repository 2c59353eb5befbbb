import type { Address } from 'viem'
import type { SignIn } from '../views/dapps.ts'

// Sign-In with Ethereum (EIP-4361). It is recognised loosely, so that a small departure cannot dodge the warning.

const INVITATION = /wants\s+you\s+to\s+sign\s+in\s+with\s+your\s+\S+\s+account:?/i
const MAX_DOMAIN_LENGTH = 300

export interface Asker {
  origin: string
  address: Address
  chainId: number
  now: number
}

/** Without a scheme, the domain is taken to have the site's. */
function isSameSite(domain: string, origin: string): boolean {
  const url = /^[a-z][a-z\d+.-]*:\/\//i.test(domain) ? domain : `${new URL(origin).protocol}//${domain}`
  return /^\w+:\/\/[^\s/\\@?#]+\/?$/.test(url) && URL.canParse(url) && new URL(url).origin === origin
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
    address?.toLowerCase() !== asker.address.toLowerCase() && 'The sign-in names another address than this account.',
    chainId !== asker.chainId &&
      `The sign-in names chain ${chainId}, but the signature holds on chain ${asker.chainId} only.`,
    Date.parse(field('Expiration Time') ?? '') < asker.now && 'The sign-in has expired already.',
  ]
  return {
    domain: domain.slice(0, MAX_DOMAIN_LENGTH),
    foreign: !isSameSite(domain, asker.origin),
    doubts: doubts.filter((doubt) => doubt !== false),
  }
}
