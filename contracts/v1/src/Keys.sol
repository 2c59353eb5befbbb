// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {IERC7913SignatureVerifier} from "@openzeppelin/contracts/interfaces/IERC7913.sol";

/// What rules an account. The account stores only its hash; callers bring the rest.
/// Enforced keys name a verifier. Classical keys have no post-quantum key. All others are Anchored.
struct Keys {
    address owner;
    /// `ECDSA`, or the liboqs name of the post-quantum algorithm.
    string algorithm;
    bool hybrid;
    /// keccak256 of the post-quantum public key, or zero.
    bytes32 publicKeyHash;
    /// An ERC-7913 verifier, or zero.
    address verifier;
    /// keccak256 of the public key in the form that the verifier takes, or zero.
    bytes32 verifierKeyHash;
}

/// Keys and their signatures over one hash. A part that the keys do not use must be empty.
struct Authorization {
    Keys keys;
    bytes verifierKey;
    bytes ecdsaSignature;
    bytes pqSignature;
}

using KeysLib for Keys global;
using KeysLib for Authorization global;

library KeysLib {
    enum Fault {
        None,
        Ecdsa,
        PostQuantum,
        VerifierKey,
        VerifierHasNoCode
    }

    error MalformedKeys();

    bytes32 private constant TYPEHASH = keccak256(
        "Keys(address owner,string algorithm,bool hybrid,bytes32 publicKeyHash,address verifier,bytes32 verifierKeyHash)"
    );

    /// The EIP-712 struct hash.
    function hash(Keys calldata keys) internal pure returns (bytes32) {
        return keccak256(
            abi.encode(
                TYPEHASH,
                keys.owner,
                keccak256(bytes(keys.algorithm)),
                keys.hybrid,
                keys.publicKeyHash,
                keys.verifier,
                keys.verifierKeyHash
            )
        );
    }

    function isClassical(Keys calldata keys) internal pure returns (bool) {
        return keys.publicKeyHash == 0;
    }

    function isAnchored(Keys calldata keys) internal pure returns (bool) {
        return keys.publicKeyHash != 0 && keys.verifier == address(0);
    }

    function signsWithEcdsa(Keys calldata keys) internal pure returns (bool) {
        return keys.hybrid || isClassical(keys);
    }

    /// Keys come into force only through this check, so every other function may rely on their shape.
    function validate(Keys calldata keys, bytes calldata publicKey) internal pure {
        bool shaped = keccak256(bytes(keys.algorithm)) == keccak256("ECDSA")
            ? isClassical(keys) && publicKey.length == 0 && !keys.hybrid && keys.verifier == address(0)
            : publicKey.length != 0 && keys.publicKeyHash == keccak256(publicKey);
        if (!shaped || keys.owner == address(0) || (keys.verifier == address(0)) != (keys.verifierKeyHash == 0)) {
            revert MalformedKeys();
        }
    }

    /// Checks what the chain can check of `auth`. The caller must know that `auth.keys` are the right keys.
    function check(Authorization calldata auth, bytes32 signedHash, bool withEcdsa) internal view returns (Fault) {
        Keys calldata keys = auth.keys;
        if (withEcdsa) {
            // Takes 65 bytes with a low s only, and gives zero otherwise. No owner is zero.
            (address signer,,) = ECDSA.tryRecoverCalldata(signedHash, auth.ecdsaSignature);
            if (signer != keys.owner) return Fault.Ecdsa;
        } else if (auth.ecdsaSignature.length != 0) {
            return Fault.Ecdsa;
        }
        if ((auth.pqSignature.length == 0) != isClassical(keys)) return Fault.PostQuantum;
        if (keys.verifier != address(0)) return _askVerifier(auth, signedHash);
        return auth.verifierKey.length == 0 ? Fault.None : Fault.VerifierKey;
    }

    function _askVerifier(Authorization calldata auth, bytes32 signedHash) private view returns (Fault) {
        address verifier = auth.keys.verifier;
        // The identity precompile has no code, and would echo the selector, which is the success value.
        if (verifier.code.length == 0) return Fault.VerifierHasNoCode;

        bytes memory request =
            abi.encodeCall(IERC7913SignatureVerifier.verify, (auth.verifierKey, signedHash, auth.pqSignature));
        // The key is tens of kilobytes, so it is hashed where it already lies: behind the length of `request`, the
        // selector, three head words and its own length.
        bytes32 keyHash;
        assembly ("memory-safe") {
            keyHash := keccak256(add(request, 0xa4), mload(add(request, 0x84)))
        }
        // A verifier trusts its key: with an all-zero expanded key, anyone can make a signature that passes.
        if (keyHash != auth.keys.verifierKeyHash) return Fault.VerifierKey;

        (bool success, bytes memory answer) = verifier.staticcall(request);
        bool valid = success && answer.length == 32 && bytes32(answer) == IERC7913SignatureVerifier.verify.selector;
        return valid ? Fault.None : Fault.PostQuantum;
    }
}
