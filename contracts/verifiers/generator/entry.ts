// The two functions of IMlDsaVerifier. They differ only in where the message lies and how the verdict is returned.
import { toFunctionSelector } from 'viem'
import { keyLayout, type ParameterSet } from '../layout.ts'
import {
  add,
  calldatacopy,
  calldataload,
  calldatasize,
  callvalue,
  eq,
  gt,
  iszero,
  jumpi,
  lt,
  mload,
  mstore,
  mstore8,
  or,
  revert,
  shr,
  xor,
} from './evm/instructions.ts'
import { section, when, type Label, type Operand, type Value } from './evm/program.ts'
import { hintsOffset } from './hints.ts'
import { ACCEPTANCE, FREE, KEY, REFUSAL, SCRATCH, SIGNATURE } from './memory.ts'

const VERIFY = BigInt(toFunctionSelector('verify(bytes,bytes32,bytes)'))
const VERIFY_MESSAGE = BigInt(toFunctionSelector('verifyMessage(bytes,bytes,bytes,bytes)'))

/** A run of calldata. */
interface Bytes {
  start: Operand
  length: Operand
}

/**
 * Decodes the call, and sets KEY, SIGNATURE and the two verdicts. It writes tr ‖ M′ (FIPS 204, Algorithm 3) at FREE
 * and returns its length. As Solidity would, it reverts on ether, an unknown selector, or calldata that is not ABI.
 */
export function readCall(set: ParameterSet, refuse: Label): Value {
  const malformed = section(() => revert(0, 0))

  function bytesArgument(position: number): Bytes {
    const head = calldataload(4 + 32 * position)
    const start = add(head, 36)
    const length = calldataload(add(head, 4))
    // With both under 2^64 their sum cannot wrap.
    jumpi(malformed, or(shr(64, or(head, length)), gt(add(start, length), calldatasize())))
    return { start, length }
  }

  function accept(key: Bytes, message: Bytes, context: Bytes, signature: Bytes) {
    const signatureBytes = hintsOffset(set) + set.omega + set.k
    jumpi(refuse, or(xor(key.length, keyLayout(set).length), xor(signature.length, signatureBytes)))
    jumpi(refuse, gt(context.length, 255))
    mstore(KEY, key.start)
    mstore(SIGNATURE, signature.start)
    calldatacopy(FREE, key.start, 64)
    mstore8(FREE + 64, 0)
    mstore8(FREE + 65, context.length)
    calldatacopy(FREE + 66, context.start, context.length)
    calldatacopy(add(context.length, FREE + 66), message.start, message.length)
    mstore(SCRATCH, add(add(context.length, message.length), 66))
  }

  const selector = shr(224, calldataload(0))
  const [isVerify, isVerifyMessage] = [eq(selector, VERIFY), eq(selector, VERIFY_MESSAGE)]
  jumpi(malformed, or(callvalue(), iszero(or(isVerify, isVerifyMessage))))
  when(isVerify, () => {
    jumpi(malformed, lt(calldatasize(), 4 + 3 * 32))
    mstore(ACCEPTANCE, VERIFY << 224n)
    mstore(REFUSAL, 0xffffffffn << 224n)
    accept(bytesArgument(0), { start: 36, length: 32 }, { start: 0, length: 0 }, bytesArgument(2))
  })
  when(isVerifyMessage, () => {
    jumpi(malformed, lt(calldatasize(), 4 + 4 * 32))
    mstore(ACCEPTANCE, 1)
    mstore(REFUSAL, 0)
    accept(bytesArgument(0), bytesArgument(1), bytesArgument(2), bytesArgument(3))
  })
  return mload(SCRATCH)
}
