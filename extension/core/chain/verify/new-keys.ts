// New keys sign their own key change, which shows that somebody holds them.
import { blamed, failed, type Finding } from './checks.ts'
import { flawOfPair, isWellFormed, postQuantumCheck, protectionOf } from './signer.ts'
import type { RecordedKeyChange } from './types.ts'

export interface NewKeysFinding {
  /** What the chain would have refused. */
  flaw?: Finding
  /** A post-quantum signature that does not verify, where the chain takes any: the submitter could have swapped it. */
  doubt?: Finding
}

export async function checkNewKeys(change: RecordedKeyChange): Promise<NewKeysFinding> {
  const { nonce, proof, nextSignatures, keys, terms } = change
  const subject = `The key change at nonce ${nonce}`
  if (!isWellFormed(keys, terms ? 2 : 1)) return { flaw: failed(`${subject} names keys that no account accepts.`) }

  const takesAny = !terms && nextSignatures.pq !== '0x' && keys.publicKey !== '0x'
  const isLax = takesAny && (await protectionOf(keys)) !== 'enforced'
  const flaw = await flawOfPair(proof.signedHash, nextSignatures, keys, { postQuantum: !isLax })
  if (flaw || !isLax) return { flaw: blamed(subject, 'the new keys', flaw) }
  const finding = await postQuantumCheck(keys, 'The new')(proof.signedHash, nextSignatures.pq)
  return finding.status === 'passed' ? {} : { doubt: finding }
}

export function describeDoubt(nonce: bigint, { status, detail }: Finding): string {
  const subject = `The new keys' post-quantum signature on the key change at nonce ${nonce}`
  const cause =
    status === 'failed'
      ? `${subject} is not valid. The chain does not check it for such keys, so whoever submitted the change could have swapped it.`
      : `${subject} was not checked. ${detail}`
  return `${cause} The change rests on the signatures of the old keys.`
}
