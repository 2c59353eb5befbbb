// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

error UnsupportedChain();

/// Tries what an account needs beyond an old EVM: Cancun's transient storage and MCOPY, and the precompiles for SHA-256,
/// for secp256k1, and for the exponentiation that P-256 takes where it has no precompile of its own.
function requireCapableChain() {
    uint256 copied;
    assembly ("memory-safe") {
        tstore(1, 7)
        mstore(0, tload(1))
        mcopy(0x20, 0, 0x20)
        copied := mload(0x20)
        tstore(1, 0)
    }
    // FIPS 180-4's example.
    bool hashes = sha256("abc") == 0xba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad;
    // With the generator's x as r and s, and a hash of zero, the signer is the generator itself, whose secret key is 1.
    bytes32 x = 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798;
    bool recovers = ecrecover(0, 27, x, x) == 0x7E5F4552091A69125d5DfCb7b8C2659029395Bdf;
    if (copied != 7 || !hashes || !recovers || Math.modExp(3, 5, 7) != 5) revert UnsupportedChain();
}
