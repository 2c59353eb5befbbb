import { choiceId, KEY_CHOICES, signedAlgorithm, type Protection } from '../../core/protocol/choice.ts'
import figures from '../../core/protocol/transfer-gas.json' with { type: 'json' }

type TransferGas = { first: number; later: number }

const measured: Record<string, TransferGas> = figures

/** The measured gas of a transfer from an account with this algorithm, under one of these protections. */
export function transferGas(algorithm: string, ...protections: Protection[]): TransferGas | undefined {
  const choice = KEY_CHOICES.find(
    (choice) => signedAlgorithm(choice) === algorithm && protections.includes(choice.protection),
  )
  return choice && measured[choiceId(choice)]
}
