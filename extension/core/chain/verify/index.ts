// Evidence files are in evidence.ts, apart, so that only their users load a schema library.
export type { Transfer } from '../transfers.ts'
export type { Check, CheckId } from './checks.ts'
export { PrivateKeyError, parseGivenKey } from './given-key.ts'
export {
  inspectTransaction,
  operationVerifier,
  verifyOperations,
  verifyTransaction,
  type Inspection,
  type OperationVerifier,
  type VerifyOptions,
} from './transaction.ts'
export type { Evidence, Judgement, Reason, ShownProtection, Verdict, Verification, VerifiedOperation } from './types.ts'
