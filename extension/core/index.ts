// The library's public face: the same code that the extension runs. See docs/library.md.

export {
  SchemeError,
  loadScheme,
  schemes,
  type KeyPair,
  type PreparedSigner,
  type PreparedVerifier,
  type Scheme,
  type SchemeInfo,
} from '../../wasm/index.ts'

export { parseAddress } from './input/address.ts'
export { formatAmount, parseAmount } from './input/amount.ts'
export { InputError } from './input/errors.ts'
export { parsePayees, type Payee } from './input/payees.ts'
export { parsePaymentUri } from './input/payment-uri.ts'
export { parsePhrase } from './input/phrase.ts'
export { parsePrivateKey } from './input/private-key.ts'
export { parseRpcUrl } from './input/rpc-url.ts'
export { parseTxHash } from './input/tx-hash.ts'

export { TwofoldError } from './base/errors.ts'
export { operationTransaction } from './protocol/calldata.ts'
export { KEY_CHOICES, type KeyChoice, type Mode, type Protection } from './protocol/choice.ts'
export { deriveKeys, generateKeys, type KeyPlace, type SigningKeys } from './protocol/derive.ts'
export { expandPublicKey } from './protocol/expanded-key.ts'
export { transferHash, type Call, type TransferFields } from './protocol/hashes.ts'
export type { Keys } from './protocol/keys.ts'
export { type Action, type OperationPlace, type SignedOperation } from './protocol/operation.ts'
export {
  readOperationFile as operationFromText,
  writeOperationFile as operationToText,
} from './protocol/operation-file.ts'
export type { SignedTerms } from './protocol/records.ts'
export { decodeTlv, encodeTlv, type TlvFields } from './protocol/tlv.ts'
export { accountAddress } from './protocol/versions.ts'

export { accountEpoch, accountNonce } from './chain/account.ts'
export { signBatch, signKeyChange, signTransfer, type Placing } from './chain/defaults.ts'
export { deployContracts, type DeployOptions, type Deployment } from './chain/deploy.ts'
export { restoreAccounts, type RestoredAccount, type RestoreOptions } from './chain/restore-accounts.ts'
export { submitOperation } from './chain/submit.ts'
export { verifyTransaction } from './chain/verify/index.ts'

export { checkPayment } from './chain/receiving/check.ts'
export type {
  ExpectedPayment,
  PaymentCheck,
  ReceivedPayment,
  WatchOptions,
  WatchUpdate,
} from './chain/receiving/types.ts'
export { DeepReorgError, watchPayments } from './chain/receiving/watch.ts'
