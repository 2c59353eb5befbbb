import { TwofoldError } from '../../core/base/errors.ts'
import { InputError } from '../../core/input/errors.ts'
import { decodeAccountKey, encodeAccountKey, isAccountKey } from '../../core/protocol/account-key.ts'
import { signedAlgorithm, type Protection } from '../../core/protocol/choice.ts'
import { keysFromBytes, portablePrivateKey, type PortableKey } from '../../core/protocol/portable-keys.ts'
import { DEFAULT_VERSION } from '../../core/protocol/versions.ts'
import type { AccountRecord, Contents, KeyRecord } from '../vault/contents.ts'
import { accountRecord, keyRecord } from './accounts.ts'
import { canSign, vetted } from './file-keys.ts'
import { importedAccount } from './new-accounts.ts'

// An account's private keys on their way to another wallet, and back.

/** The plain form where it names the account, and otherwise one that holds every set of keys that has ruled. */
export async function exportKey({ keys, version }: AccountRecord, inForce: KeyRecord): Promise<PortableKey> {
  const sets = keys.filter(({ status }) => status === 'ruled')
  if (sets.some(({ outside, keys }) => outside || keys.recovery || keys.standsFor)) {
    throw new TwofoldError(
      'An exported key cannot hold a passkey, a hardware wallet or a recovery sheet. Use the backup file for this account.',
    )
  }
  const isSingle = inForce.keys.mode === 'single' && inForce.pqSecret !== null
  if (sets.length === 1 && !isSingle && version === DEFAULT_VERSION.version) return portablePrivateKey(inForce)
  return { algorithm: signedAlgorithm(inForce.keys), format: 'account', key: encodeAccountKey({ version, sets }) }
}

/** The account of an exported key. Only the plain forms need `protection`, since they do not hold it. */
export async function accountOfKey(
  contents: Contents,
  name: string,
  bytes: Uint8Array,
  protection: Protection,
): Promise<AccountRecord> {
  if (!isAccountKey(bytes)) {
    const account = importedAccount(name, await keysFromBytes(bytes, protection))
    // Version 1 exported a rotated account's keys without its first ones, so only a wallet that has both can tell.
    const rules = ({ hash, status }: KeyRecord): boolean => status === 'ruled' && hash === account.keys[0]!.hash
    return contents.accounts.find(({ keys }) => keys.some(rules)) ?? account
  }
  const { version, sets } = decodeAccountKey(bytes)
  const keys = sets.map(({ generation, ...signer }) => keyRecord(signer, { generation, status: 'ruled', copy: 'none' }))
  if (!(await canSign(keys, version))) {
    throw new InputError('The private and public halves of this key do not belong together. It is damaged.')
  }
  return vetted(contents, { ...accountRecord(name, keys[0]!, null, version), keys })
}
