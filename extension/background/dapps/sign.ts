import { hashMessage, hashTypedData, serializeErc6492Signature, type Hex } from 'viem'
import { TwofoldError } from '../../core/base/errors.ts'
import { choiceOf } from '../../core/protocol/keys.ts'
import { signHash } from '../../core/protocol/signatures.ts'
import { contractVersion } from '../../core/protocol/versions.ts'
import { firstKeys } from '../accounts/accounts.ts'
import { contractsNotice, unknownKeys } from '../accounts/notices.ts'
import { signerFor } from '../accounts/owner-asks.ts'
import { standingOf, type Standing } from '../accounts/standing.ts'
import type { Notice } from '../accounts/views.ts'
import type { DappsContext } from './context.ts'
import type { AskOf, StoredRequest } from './state.ts'

export const ANCHORED: Notice = {
  code: 'other',
  text: 'An Anchored account cannot sign messages: a message leaves no anchor, so its contract accepts none. Use an Enforced or a Classical account for this site.',
}

/** Why no site could check a signature of this account here. */
export function signingBlocker(standing: Standing): Notice | null {
  if (!standing.inForce) return unknownKeys(standing)
  if (choiceOf(standing.inForce.keys).protection === 'anchored') return ANCHORED
  const missing = contractsNotice(standing)
  const text = `Twofold's contracts are not on ${standing.network.name}, so no site could check this signature there.`
  return missing && { ...missing, text }
}

/** The expanded key alone is too long for the init code of a contract (EIP-3860), which is how viem checks. */
const OVERSIZED: Notice = {
  code: 'other',
  text: 'Many sites will refuse this signature: with ML-DSA-87 it is too large for their usual check. It binds you all the same. ML-DSA-44 and ML-DSA-65 fit.',
}
const UNCREATED: Notice = {
  code: 'other',
  text: 'This account is not on the chain yet, so the site may fail to use this signature. It binds you all the same. If the site fails, make any payment and sign again.',
}

/** Why some sites could not check it. Contracts, such as Permit2, know ERC-1271 but not ERC-6492. */
export function signingWarnings(standing: Standing, forContract: boolean): Notice[] {
  if (signingBlocker(standing)) return []
  const oversized = standing.inForce!.keys.algorithm === 'ML-DSA-87'
  return [...(oversized ? [OVERSIZED] : []), ...(forContract && !standing.state ? [UNCREATED] : [])]
}

/**
 * An ERC-1271 signature, wrapped by ERC-6492 while the account does not exist. The keys never sign the site's hash
 * itself, but `Message(hash)` in the account's own domain: that is no operation, and holds for no other account.
 */
export async function signForSite(
  wallet: DappsContext,
  { id, ask, origin }: Pick<StoredRequest<AskOf<'message' | 'typedData'>>, 'id' | 'ask' | 'origin'>,
): Promise<Hex> {
  const standing = await standingOf(wallet, ask.account.id, ask.chainId)
  const blocker = signingBlocker(standing)
  if (blocker) throw new TwofoldError(blocker.text)
  const { account, state } = standing
  const about = { title: `Sign for ${origin}`, accountId: account.id, chainId: ask.chainId }
  const signer = signerFor(wallet, standing.inForce!, { ...about, subject: { kind: 'request', id } })
  const { hashes, calldata } = contractVersion(account.version)
  const hash = ask.kind === 'message' ? hashMessage({ raw: ask.bytes }) : hashTypedData(ask.data)
  const scope = { chainId: ask.chainId, account: account.address }
  const signatures = await signHash(hashes.message(scope, hash, state?.epoch), signer, {
    typed: hashes.typed?.message(scope, hash, state?.epoch),
  })
  const signature = await calldata.erc1271Signature(signer.keys, signatures)
  if (state) return signature
  const { to, data } = calldata.creation(firstKeys(account).keys)
  return serializeErc6492Signature({ address: to, data, signature })
}
