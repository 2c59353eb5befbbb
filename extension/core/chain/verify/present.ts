import { hexToBytes, type Hex } from 'viem'
import type { Transfer } from '../transfers.ts'
import { verdictOf, worst } from './checks.ts'
import { protectionOf } from './signer.ts'
import type { Judgement, Recorded, Verification, VerifiedOperation } from './types.ts'

export function textOf(bytes: Hex): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(hexToBytes(bytes))
  } catch {
    return null
  }
}

export async function presentOperation(
  operation: Recorded,
  judgement: Judgement,
  transfers: Transfer[],
  arrivals: VerifiedOperation['arrivals'],
): Promise<VerifiedOperation> {
  const { account, nonce, proof, terms } = operation
  const signatures = { ecdsa: proof.ecdsaSignature, pq: proof.pqSignature }
  const common = {
    ...judgement,
    account,
    nonce,
    transfers,
    arrivals,
    signedHash: proof.signedHash,
    signatures,
    ...(terms && { terms }),
  }
  if (operation.kind === 'transfer') {
    const { kind, receiver, amount, message, deadline } = operation
    return {
      kind,
      ...common,
      receiver,
      amount,
      message: textOf(message),
      messageBytes: message,
      ...(terms && { deadline }),
    }
  }
  const { deadline } = operation
  if (operation.kind === 'recoveryChange')
    return { kind: operation.kind, ...common, deadline, recovery: operation.recovery }
  if (operation.kind === 'batch') return { kind: 'batch', ...common, deadline, calls: operation.calls }
  const nextKeys = operation.keys
  return { kind: 'keyChange', ...common, deadline, nextKeys, nextProtection: await protectionOf(nextKeys) }
}

/** The verdict over one or more operations. `subject` names them, as in "this transaction on Sepolia". */
export function conclude(operations: Judgement[], subject: string): Pick<Verification, 'verdict' | 'summary'> {
  const checks = operations.flatMap((operation) => operation.checks)
  const verdict = verdictOf(checks)
  const flaw = worst(checks)
  if (!flaw) return { verdict, summary: `Every check passed for ${subject}.` }
  const outcome = verdict === 'invalid' ? 'A check failed' : 'A check could not be made'
  return { verdict, summary: `${outcome} for ${subject}. ${flaw.name}: ${flaw.detail}` }
}
