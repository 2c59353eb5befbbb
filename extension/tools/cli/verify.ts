import { existsSync, readFileSync, statSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { verifyTransaction, type Verdict } from '../../core/chain/verify/index.ts'
import { InputError } from '../../core/input/errors.ts'
import { MIB, requireSize } from '../../core/input/file-text.ts'
import { describeVerification } from './describe.ts'
import { plainJson } from './json.ts'
import { chosenNode } from './rpc.ts'

const EXIT_CODES: Record<Verdict, number> = { valid: 0, invalid: 1, unknown: 2, 'not-twofold': 3 }

/** `twofold verify`: prints the verdict on a transaction, and exits with its code. */
export async function verify(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { rpc: { type: 'string' }, 'public-key': { type: 'string' }, json: { type: 'boolean' } },
  })
  const [hash, ...others] = positionals
  if (hash === undefined || others.length > 0) throw new InputError('Give one transaction hash, and --rpc <url>.')
  const key = values['public-key']
  const verification = await verifyTransaction(chosenNode(values.rpc), hash, key === undefined ? null : readKey(key))
  console.log(values.json ? plainJson(verification) : describeVerification(verification))
  return EXIT_CODES[verification.verdict]
}

function readKey(keyOrPath: string): string | Uint8Array {
  const isFile = existsSync(keyOrPath) && statSync(keyOrPath).isFile()
  if (isFile) requireSize(statSync(keyOrPath).size, { limit: MIB, what: 'key file' })
  else if (/[./\\]/.test(keyOrPath)) throw new InputError('--public-key names a file that is not there.')
  const key = isFile ? readFileSync(keyOrPath) : keyOrPath
  // An unset variable in a script must not turn the check off.
  if (key.length === 0) throw new InputError('--public-key is empty.')
  return key
}
