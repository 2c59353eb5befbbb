import { toHex } from 'viem'
import * as z from 'zod/mini'
import {
  addressShape,
  countShape,
  faultPath,
  firstKeysShape,
  hexShape,
  keysShape,
  recoveryShape,
  uint256Shape,
} from '../base/shapes.ts'
import { InputError } from '../input/errors.ts'
import { decodeTextFile, MIB } from '../input/file-text.ts'
import { isJsonObject, notJson, parseJson } from '../input/json-object.ts'
import { operationTransaction } from './calldata.ts'
import { signingKeys } from './device.ts'
import { assertGenuine } from './keys.ts'
import { assertFitsVersion, operationHash, typedOperation, type SignedOperation } from './operation.ts'
import { areSignedBy } from './signatures.ts'
import { deviceShape, termsShape } from './terms-shape.ts'

const FORMAT = 'twofold-operation'
/** The newest. A file has the version of its operation's contracts, so an older wallet still reads what it can use. */
const VERSION = 2
/** A transaction holds 128 KiB. The file has it twice, in hex. */
const FILE = { limit: 2 * MIB, what: 'operation file' }

const signaturesShape = z.object({ ecdsa: hexShape, pq: hexShape })
const callShape = z.object({ to: addressShape, value: uint256Shape, gas: uint256Shape, data: hexShape })

const operationShape = z.object({
  chainId: countShape,
  version: countShape,
  firstKeys: firstKeysShape,
  keys: keysShape,
  nonce: uint256Shape,
  action: z.discriminatedUnion('kind', [
    z.object({
      kind: z.literal('transfer'),
      receiver: addressShape,
      amount: uint256Shape,
      message: z.string(),
      deadline: z.optional(uint256Shape),
    }),
    z.object({ kind: z.literal('batch'), calls: z.array(callShape), deadline: uint256Shape }),
    z.object({ kind: z.literal('keyChange'), next: keysShape, deadline: uint256Shape }),
    z.object({ kind: z.literal('recoveryChange'), recovery: recoveryShape, deadline: uint256Shape }),
  ]),
  terms: z.optional(termsShape),
  device: z.optional(deviceShape),
  signatures: signaturesShape,
  nextSignatures: z.optional(signaturesShape),
})

/** A signed operation as a file. Its `transaction` is for wallets that know nothing of Twofold. */
export async function writeOperationFile(operation: SignedOperation): Promise<string> {
  const transaction = { chainId: toHex(operation.chainId), value: '0x0', ...(await operationTransaction(operation)) }
  const file = { format: FORMAT, version: operation.version, operation, transaction }
  return `${JSON.stringify(file, (_key, value: unknown) => (typeof value === 'bigint' ? `${value}` : value), 2)}\n`
}

/** The file's `transaction` is not read: what is shown and what is submitted both come from `operation`. */
export async function readOperationFile(input: string | Uint8Array): Promise<SignedOperation> {
  const text = decodeTextFile(input, FILE)
  if (!text.includes(FORMAT)) throw new InputError('This is not an operation exported by Twofold. Choose another file.')
  const file = parseJson(text)
  if (!isJsonObject(file)) throw new InputError(notJson('operation file'))
  if (typeof file.version === 'number' && file.version > VERSION) {
    throw new InputError('The operation file is from a newer version of Twofold. Update Twofold, then try again.')
  }
  const { data: operation, error } = operationShape.safeParse(file.operation)
  if (error) throw new InputError(`The operation file is damaged at ${faultPath(error)}. Export it again.`)
  assertFitsVersion(operation)
  const { keys, action } = operation
  for (const some of action.kind === 'keyChange' ? [keys, action.next] : [keys]) await assertGenuine(some)
  if (
    !(await areSignedBy(
      signingKeys(operation),
      operationHash(operation),
      operation.signatures,
      typedOperation(operation),
    ))
  ) {
    throw new InputError('The operation file is damaged: its signatures do not fit its contents. Export it again.')
  }
  return operation
}
