// An Express operation is as good as the Full one that registered its device key.
import { hexToBytes, keccak256, size } from 'viem'
import { leafOf, LMS } from '../../../../wasm/index.ts'
import { blamed, failed, passed, unknown, type Finding } from './checks.ts'
import { flawOfFull, type Period } from './periods.ts'
import type { Judgement, KeyHistory, Recorded, Registration } from './types.ts'

/** Tells whether an earlier operation put the device key of `express` into its slot, in its epoch. */
export function registers({ account, nonce, terms, device }: Recorded): (earlier: Recorded) => boolean {
  const keyHash = device && keccak256(device.publicKey)
  return (earlier) => {
    const change = earlier.terms?.slotChange
    if (change?.kind !== 'register' || change.slot !== device?.slot || change.keyHash !== keyHash) return false
    return earlier.account === account && earlier.terms?.epoch === terms?.epoch && earlier.nonce < nonce
  }
}

function shown({ transactionHash, nonce, proof }: Registration): NonNullable<Judgement['express']>['registration'] {
  const signatures = { ecdsa: proof.ecdsaSignature, pq: proof.pqSignature }
  return { transactionHash, nonce, signedHash: proof.signedHash, signatures }
}

/** `period` is the operation's own, if its keys are known. The result is null for a Full operation. */
type DeviceJudge = (
  operation: Recorded,
  period: Period | undefined,
) => Promise<{ finding: Finding; express: Judgement['express'] } | null>

/** It checks the signatures of a registration once, however many operations rest on it. */
export function deviceJudge(chainId: number, { registrations = [], gap }: KeyHistory): DeviceJudge {
  const findings = new Map<Registration, Finding>()

  async function check(registration: Registration, period: Period): Promise<Finding> {
    const subject = `Its registration at nonce ${registration.nonce}`
    return (
      blamed(subject, "the account's keys", await flawOfFull(chainId, registration, period)) ??
      passed(`${subject} was signed by the account's owner and its ${period.signer.keys.algorithm} key.`)
    )
  }

  return async (operation, period) => {
    const { device, proof } = operation
    if (!device) return null
    const registration = registrations.findLast(registers(operation))
    const leaf = size(proof.pqSignature) === LMS.signatureLength ? leafOf(hexToBytes(proof.pqSignature)) : null
    const { slot, publicKey } = device
    const express = { slot, publicKey, leaf, registration: registration ? shown(registration) : null }
    const result = (finding: Finding) => ({ finding, express })

    if (!registration) {
      return result(
        gap === undefined
          ? failed('No earlier operation of these keys registered it in this slot.')
          : unknown(`Its registration could not be read. ${gap}`),
      )
    }
    if (!period) return result(unknown("It cannot be checked without the account's keys."))
    if (device.ownerKind !== period.signer.keys.ownerKind) {
      return result(failed('It was registered for another kind of owner.'))
    }
    if (!findings.has(registration)) findings.set(registration, await check(registration, period))
    return result(findings.get(registration)!)
  }
}
