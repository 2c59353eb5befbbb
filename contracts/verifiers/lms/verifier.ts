// Generates the LMS verifier: ERC-7913's verify(key, hash, signature) for RFC 8554 with RFC 9858's LMS_SHA256_M24_H10
// and LMOTS_SHA256_N24_W4, without an HSS prefix. reference/LmsReference.sol is the same in plain Solidity.
//
// Hazards:
// - Only the last of up to 763 calls of the SHA-256 precompile is checked, by a RETURNDATACOPY that halts unless it
//   returned a hash. A failed call leaves the submitter's bytes where a hash belongs, so an earlier failure must imply
//   that the last call fails too. It does. Every call is offered all the gas there is. One that fails for lack of it
//   burns what it was given, and leaves about 1/63 of its price at most (EIP-150). The dearest hash reads 39 words and
//   the last reads 3, so at any fixed price plus a price per word, what is left cannot pay for the last. At the limit
//   on call depth, or on a chain without the precompile, no call returns a hash. Never give a call fixed gas.
// - Calldata is read at fixed places. Any encoding with other offsets than the canonical ones is refused, even of a
//   valid signature, and so is one that is cut short. Bytes after the signature are ignored.
// - Jumps go to computed addresses. Each is the first walk's address plus a multiple of a digit masked to 4 bits.
// - Words are stored whole, over their neighbours, so the order of the stores matters. layout.ts has the map.
// - It keeps no state, so it cannot know whether a leaf has signed before. That is for the caller.
import type { Hex } from 'viem'
import { initCodeFor } from '../generator/evm/assemble.ts'
import { runChains, WALK_BYTES, walks } from './chains.ts'
import { assembleCode, sizeOf } from './code.ts'
import { hashMessage, writeRecords } from './digits.ts'
import { accept, entry } from './entry.ts'
import { climb } from './tree.ts'

export function lmsVerifierCode(): Hex {
  const checks = entry('start')
  const walkOf = (digit: number): number => sizeOf(checks) + WALK_BYTES * digit
  return assembleCode([
    checks,
    walks,
    [{ place: 'start' }, hashMessage, writeRecords(walkOf), runChains('climb')],
    [{ place: 'climb' }, climb(), { to: 'refuse' }, 'JUMPI', accept],
  ])
}

export function lmsVerifierInitCode(): Hex {
  return initCodeFor(lmsVerifierCode())
}
