import { InputError } from './errors.ts'
import { cleanField } from './field.ts'

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/
const PLACEHOLDER = /[{}<>]|%7B|%3C|[/=]\[[a-z_ -]{3,}\]|\byour[-_ ]?(\w+[-_ ])?(api|key|token|project|id)/i
const VARIABLE = /[/=](\$[A-Z_]+|%[A-Z_]{3,}%|([A-Z]+_)*API[-_]?KEY)($|[/&?])/

function toUrl(text: string): URL {
  try {
    return new URL(text)
  } catch {
    // The cause is dropped: it would repeat the URL, and so its key.
    throw new InputError('The node URL has no valid host or port. Write it like https://rpc.example/path.')
  }
}

/** A node's URL in WHATWG form, credentials kept. Without a scheme it is http on loopback and https elsewhere. */
export function parseRpcUrl(text: string): string {
  const clean = cleanField(text, 'node URL').replace(/^<(https?:.*)>$/i, '$1')
  // A password may hold any character, so there only ${NAME} and <NAME> count.
  const withoutLogin = clean.replace(/^(\w+:\/\/)?[^/]*@/, '')
  if (PLACEHOLDER.test(withoutLogin) || VARIABLE.test(withoutLogin) || /\$\{\w+\}|:<[\w-]+>@/.test(clean)) {
    throw new InputError('The node URL has a placeholder that is not filled in. Put your own key in its place.')
  }
  if (clean.includes(' ')) throw new InputError('The node URL has a space or a line break in it. Copy it again.')
  if (/^https?:/i.test(clean)) return toUrl(clean).href
  if (/^([a-z][a-z\d+.-]*:\/|(https?|wss?)\/\/|(javascript|data|mailto|about|blob|ethereum):)/i.test(clean)) {
    throw new InputError('The node URL must be http or https: start it with http:// or https://.')
  }

  const rest = clean.replace(/^\/\//, '')
  const url = toUrl(`https://${rest}`)
  // A lone word or number is more likely a port or a secret than a host, and a look-up would leak it.
  if (!/^[^/?#]*[.:]|^localhost/i.test(rest)) {
    throw new InputError('The node URL has no host name. Write it like https://rpc.example or localhost:8545.')
  }
  return LOOPBACK.test(url.hostname) ? toUrl(`http://${rest}`).href : url.href
}
