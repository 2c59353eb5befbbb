import { equalBytes } from '@noble/curves/utils.js'
import { concatBytes, randomBytes } from '@noble/hashes/utils.js'
import { ParameterError } from '../base/parameters.ts'
import { secureRandom } from '../base/random.ts'
import { forgeSignature, searchKeyBlocks, signToRepudiate } from './attacks.ts'
import { qdsDistribute, type QkdLinks } from './keys.ts'
import type { QdsParameters } from './parameters.ts'
import {
  blockAt,
  loadQds,
  messageDigest,
  padBlock,
  qdsSign,
  qdsVerify,
  shareKeys,
  type QdsVerdict,
  type QdsVerifier,
} from './protocol.ts'

// One whole run, and the attacks on it, as an onlooker who sees all three parties would record them.

export type QdsTranscript = {
  parameters: QdsParameters
  keyIds: Record<keyof QkdLinks, string[]>
  /** The fingerprints to add to `usedKeys`. */
  spentKeys: string[]
  bob: QdsVerifier
  charlie: QdsVerifier
  /** k1‖k2 and c = h(m) ⊕ k. With the digest, either gives the keys away. */
  key: Uint8Array
  padded: Uint8Array
  digest: Uint8Array
  signature: Uint8Array
  verdicts: { bob: QdsVerdict; charlie: QdsVerdict }
}

export async function playQds(input: {
  parameters: QdsParameters
  message: Uint8Array
  links: QkdLinks
  usedKeys: string[]
}): Promise<QdsTranscript> {
  const { parameters, message } = input
  const qds = await loadQds(parameters)
  const digest = messageDigest(qds, message)
  const used = new Set(input.usedKeys)
  const usedBefore = used.size
  const { alice, bob, charlie, keyIds } = qdsDistribute(qds, input.links, used)
  const key = alice.key!.slice()
  const padded = concatBytes(
    ...bob.blocks.map((_, position) => padBlock(qds, digest, position, blockAt(key, position, qds.blockBytes))),
  )
  const signature = qdsSign(qds, alice, message)
  const verdicts = {
    bob: qdsVerify(qds, bob, message, signature),
    charlie: qdsVerify(qds, charlie, message, signature),
  }
  return {
    parameters,
    keyIds,
    spentKeys: [...used].slice(usedBefore),
    bob,
    charlie,
    key,
    padded,
    digest,
    signature,
    verdicts,
  }
}

export type QdsAttack =
  | { kind: 'tampering'; forged: Uint8Array }
  | { kind: 'forgery'; forged: Uint8Array; strategy: 'guess' | 'search' }
  | { kind: 'repudiation'; errors: number }

export type AttackOutcome = {
  succeeded: boolean
  charlie: QdsVerdict
  /** Forgery: how many of the blocks that Bob lacked his search found. */
  found?: number
  /** Repudiation: Bob's verdict, and the positions that Alice spoiled. */
  bob?: QdsVerdict
  spoiled?: number[]
}

/** Bob attacks the run that was played. Alice's key is spent, so she cheats in a new run, on simulated keys. */
export async function playQdsAttack(input: {
  transcript: QdsTranscript
  message: Uint8Array
  attack: QdsAttack
}): Promise<AttackOutcome> {
  const { transcript, message, attack } = input
  const qds = await loadQds(transcript.parameters)
  if (attack.kind === 'repudiation') {
    const parties = shareKeys(qds, randomBytes(qds.keyBytes), randomBytes(qds.keyBytes), secureRandom)
    const { signature, spoiled } = signToRepudiate(qds, parties.alice, message, attack.errors, secureRandom)
    const [bob, charlie] = [
      qdsVerify(qds, parties.bob, message, signature),
      qdsVerify(qds, parties.charlie, message, signature),
    ]
    return { succeeded: bob.accepted && !charlie.accepted, bob, charlie, spoiled }
  }

  if (equalBytes(attack.forged, message))
    throw new ParameterError('Bob’s message is the one that Alice signed. Change it.')
  let { signature } = transcript
  let found: number | undefined
  if (attack.kind === 'forgery') {
    const searches = attack.strategy === 'search'
    const bob = searches ? searchKeyBlocks(qds, transcript.bob, message, signature) : transcript.bob
    if (searches) found = bob.blocks.filter((block, position) => block && !transcript.bob.blocks[position]).length
    signature = forgeSignature(qds, bob, attack.forged, () => randomBytes(qds.blockBytes))
  }
  const charlie = qdsVerify(qds, transcript.charlie, attack.forged, signature)
  return { succeeded: charlie.accepted, charlie, found }
}
