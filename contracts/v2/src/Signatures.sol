// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC7913SignatureVerifier} from "@openzeppelin/contracts/interfaces/IERC7913.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {IAccountV2} from "./IAccountV2.sol";
import {PasskeyVerifier} from "./PasskeyVerifier.sol";
import {Authorization, OwnerKind} from "./Types.sol";

/// Checks signatures. It reads no storage: the caller must know that the keys are the right ones.
abstract contract Signatures is IAccountV2 {
    enum Fault {
        None,
        Owner,
        PostQuantum,
        VerifierKey,
        VerifierHasNoCode
    }

    address private immutable LMS_VERIFIER;
    PasskeyVerifier private immutable PASSKEY_VERIFIER;

    constructor(address lmsVerifier, PasskeyVerifier passkeyVerifier) {
        LMS_VERIFIER = lmsVerifier;
        PASSKEY_VERIFIER = passkeyVerifier;
    }

    /// Who signed, or zero. Each kind has one form: for secp256k1 it is 65 bytes with a low s.
    function _ownerOf(OwnerKind kind, bytes32 hash, bytes calldata signature) internal view returns (address owner) {
        if (kind == OwnerKind.Passkey) return PASSKEY_VERIFIER.signer(hash, signature);
        (owner,,) = ECDSA.tryRecoverCalldata(hash, signature);
    }

    /// `ownerHash` differs from `signedHash` only where a hardware wallet signs a transfer.
    function _faultOf(Authorization calldata auth, bytes32 signedHash, bytes32 ownerHash) internal view returns (Fault) {
        address owner = _ownerOf(auth.keys.ownerKind, ownerHash, auth.ownerSignature);
        // Creation sees only the hash of the first keys, so nothing has made sure that their owner is not zero.
        if (owner == address(0) || owner != auth.keys.owner) return Fault.Owner;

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
        return _accepts(verifier, request) ? Fault.None : Fault.PostQuantum;
    }

    function _requireSigned(Authorization calldata auth, bytes32 signedHash, bytes32 ownerHash) internal view {
        Fault fault = _faultOf(auth, signedHash, ownerHash);
        if (fault == Fault.None) return;
        if (fault == Fault.Owner) revert InvalidOwnerSignature();
        if (fault == Fault.VerifierKey) revert UncommittedVerifierKey();
        if (fault == Fault.VerifierHasNoCode) revert VerifierHasNoCode(auth.keys.verifier);
        revert InvalidPostQuantumSignature();
    }

    /// The factory has made sure that the LMS verifier has code.
    function _requireDeviceSigned(bytes calldata key, bytes32 hash, bytes calldata signature) internal view {
        bytes memory request = abi.encodeCall(IERC7913SignatureVerifier.verify, (key, hash, signature));
        if (!_accepts(LMS_VERIFIER, request)) revert InvalidPostQuantumSignature();
    }

    function _accepts(address verifier, bytes memory request) private view returns (bool accepted) {
        bytes32 success = IERC7913SignatureVerifier.verify.selector;
        assembly ("memory-safe") {
            let ran := staticcall(gas(), verifier, add(request, 0x20), mload(request), 0, 0x20)
            accepted := and(ran, and(eq(returndatasize(), 0x20), eq(mload(0), success)))
        }
    }
}
