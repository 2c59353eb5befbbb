// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC7913SignatureVerifier} from "@openzeppelin/contracts/interfaces/IERC7913.sol";

/// An ERC-7913 verifier of ML-DSA whose key is 32 bytes, for accounts that keep their signer's key in storage.
///
/// `key` is keccak256 of an expanded public key. `signature` is that expanded key, followed by an ML-DSA signature of
/// the 32 bytes of `hash` with an empty context. Its length tells the parameter set.
///
/// Whoever sets `key` is trusted to have hashed a true expansion: other byte strings may accept forgeries.
contract MlDsaAdapter is IERC7913SignatureVerifier {
    address private constant ML_DSA_44 = 0x4942f34F166bcF2863d49129b3AEcbf54Bdb4252;
    address private constant ML_DSA_65 = 0xfF388ebEa685E50eE4949556e71Ca140c3EB58A5;
    address private constant ML_DSA_87 = 0xe45da1b2C823724d6E2a696793a7fd5bC3B29E39;
    bytes4 private constant REFUSED = 0xffffffff;

    /// It refuses malformed input, and reverts only if the verifier is not deployed or runs out of gas.
    function verify(bytes calldata key, bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        (address verifier, uint256 keyLength) = _parameterSet(signature.length);
        if (verifier == address(0) || key.length != 32) return REFUSED;
        bytes calldata expandedKey = signature[:keyLength];
        if (keccak256(expandedKey) != bytes32(key)) return REFUSED;
        return IERC7913SignatureVerifier(verifier).verify(expandedKey, hash, signature[keyLength:]);
    }

    function _parameterSet(uint256 length) private pure returns (address verifier, uint256 keyLength) {
        if (length == 13_408 + 2420) return (ML_DSA_44, 13_408);
        if (length == 24_256 + 3309) return (ML_DSA_65, 24_256);
        if (length == 45_312 + 4627) return (ML_DSA_87, 45_312);
        return (address(0), 0);
    }
}
