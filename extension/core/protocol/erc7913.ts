// How another smart account uses the ML-DSA verifiers. See contracts/adapter/src/MlDsaAdapter.sol.
import { bytesToHex, concat, isHex, keccak256, size, type Address, type Hex } from 'viem'
import { DEPLOYER, DEPLOYER_SALT } from '../../../contracts/create2.ts'
import { adapterAddress, adapterInitCode } from '../../../contracts/dist/published.ts'
import { findScheme } from '../../../wasm/schemes.ts'
import { TwofoldError } from '../base/errors.ts'
import { expandPublicKey } from './expanded-key.ts'
import type { Transaction } from './records.ts'

/** The adapter's address on every chain, and the transaction with which anyone puts it there. */
export const ERC7913_ADAPTER: { address: Address; deployment: Transaction } = {
  address: adapterAddress,
  deployment: { to: DEPLOYER, data: concat([DEPLOYER_SALT, adapterInitCode]) },
}

/** The 52 bytes that an account stores as its signer: the adapter's address, and the hash of the expanded key. */
export async function erc7913Signer(algorithm: string, publicKey: Uint8Array | Hex): Promise<Hex> {
  return concat([adapterAddress.toLowerCase() as Hex, keccak256(await expandPublicKey(algorithm, publicKey))])
}

/** What the account takes as that signer's signature, from an ML-DSA signature of the 32 bytes of a hash. */
export async function erc7913Signature(
  algorithm: string,
  publicKey: Uint8Array | Hex,
  signature: Uint8Array | Hex,
): Promise<Hex> {
  const expandedKey = await expandPublicKey(algorithm, publicKey)
  const hex = typeof signature === 'string' ? signature : bytesToHex(signature)
  const expected = findScheme(algorithm)!.lengths.signature
  if (!isHex(hex) || hex.length % 2 !== 0 || size(hex) !== expected) {
    throw new TwofoldError(
      `An ${algorithm} signature has ${expected} bytes. Give them as they are, or as 0x and hex digits.`,
    )
  }
  return concat([expandedKey, hex])
}
