import { isHex, type Address, type Hex } from 'viem'

// CCIP-Read (EIP-3668): a name's resolver may send the wallet to a web server for its answer. The resolver picks the
// URL, so the wallet fetches nothing until the user has agreed to the host. viem's own fetch follows redirects.

const TIMEOUT_MS = 10_000
const MAX_ANSWER_BYTES = 1024 * 1024
const MAX_URLS = 3
const MAX_REQUESTS = 8
const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]']
/** An IP address, or a name that only a private network knows. */
const NOT_PUBLIC = /^[\d.]+$|^\[|^[^.]*\.?$|\.(localhost|local|internal|lan|home\.arpa)\.?$/

export interface Permission {
  /** The hosts that the user has agreed to. */
  hosts: readonly string[]
  /** Whether the node runs on this machine. Only then may a gateway do so too. */
  isLocal: boolean
}

export const NO_HOSTS: Permission = { hosts: [], isLocal: false }

interface Query {
  sender: Address
  data: Hex
  urls: readonly string[]
}

/** viem turns a failed request into a revert, so the reason is kept here. */
export interface Gateways {
  request(query: Query): Promise<Hex>
  /** The hosts that were wanted and not agreed to. */
  wanted: Set<string>
  /** Why the last request had no answer, as the end of a sentence. */
  failure: string | null
}

export function mayBeAsked({ protocol, hostname, username, password }: URL, isLocal: boolean): boolean {
  if (username || password) return false
  if (LOOPBACK.includes(hostname)) return isLocal && ['http:', 'https:'].includes(protocol)
  return protocol === 'https:' && !NOT_PUBLIC.test(hostname)
}

async function readLimited(response: Response): Promise<string> {
  const [reader, decoder] = [response.body!.getReader(), new TextDecoder()]
  let [text, bytes] = ['', 0]
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    if ((bytes += part.value.length) > MAX_ANSWER_BYTES) return reader.cancel().then(() => '')
    text += decoder.decode(part.value, { stream: true })
  }
  return text
}

/** Null if there is no usable answer. */
async function fetchAnswer(url: URL, body: string | null): Promise<Hex | null> {
  try {
    const response = await fetch(url, {
      ...(body && { method: 'POST', body, headers: { 'content-type': 'application/json' } }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      redirect: 'error',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
    })
    const { data } = JSON.parse(await readLimited(response)) as { data?: unknown }
    return response.ok && isHex(data) ? data : null
  } catch {
    return null
  }
}

/** For one lookup. */
export function createGateways({ hosts, isLocal }: Permission): Gateways {
  let requests = 0
  const gateways: Gateways = {
    wanted: new Set(),
    failure: null,
    async request({ sender, data, urls }) {
      const usable = urls
        .map((template) => ({ template, text: template.replaceAll('{sender}', sender.toLowerCase()) }))
        .map(({ template, text }) => ({ posts: !template.includes('{data}'), text: text.replaceAll('{data}', data) }))
        .flatMap(({ posts, text }) => (URL.canParse(text) ? [{ posts, url: new URL(text) }] : []))
        .filter(({ url }) => mayBeAsked(url, isLocal))
        .slice(0, MAX_URLS)
      const agreed = usable.filter(({ url }) => hosts.includes(url.host))
      if (agreed.length === 0) usable.forEach(({ url }) => gateways.wanted.add(url.host))
      for (const { url, posts } of agreed) {
        if (++requests > MAX_REQUESTS) break
        const answer = await fetchAnswer(url, posts ? JSON.stringify({ sender, data }) : null)
        if (answer) return answer
      }
      gateways.failure = agreed[0]
        ? `${agreed[0].url.host} gave no usable answer`
        : 'it names no server that is public and uses HTTPS'
      throw new Error('The gateway was not asked, or did not answer.')
    },
  }
  return gateways
}
