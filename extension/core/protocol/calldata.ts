import type { Keys } from './keys.ts'
import type { SignedOperation, Transaction } from './records.ts'
import { addressUnder, contractVersion } from './versions.ts'

export type { Transaction }

/** The transaction that executes an operation. An account's first one also creates the account. */
export async function operationTransaction(operation: SignedOperation): Promise<Transaction> {
  const { version, firstKeys } = operation
  return contractVersion(version).calldata.operation(addressUnder(version, firstKeys), operation)
}

/** The transaction that only creates an account. ERC-6492 wraps it around a signature. */
export function creationTransaction(firstKeys: Keys, version: number): Transaction {
  return contractVersion(version).calldata.creation(firstKeys)
}
