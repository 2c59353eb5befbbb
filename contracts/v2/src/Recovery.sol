// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {Gate} from "./Gate.sol";
import {Hashes} from "./Hashes.sol";
import {currentMark} from "./Marks.sol";
import {requireRecoverable, requireWellFormed} from "./RecoveryRules.sol";
import {Status} from "./Status.sol";
import {Authorization, OutsideOwner, RecoveryTerms, Replaced} from "./Types.sol";

/// Lets the recovery keys replace the root keys after a delay. Starting and finishing are no operations: they move no
/// ETH, register no device and leave the counter alone.
abstract contract Recovery is Gate, ReentrancyGuardTransient {
    struct Pending {
        bytes32 keysHash;
        uint64 keysMark;
        uint64 readyAt;
        RecoveryTerms recovery;
        OutsideOwner outsideOwner;
    }

    RecoveryTerms internal _recovery;
    uint48 private _starts;
    /// Where the last `RecoveryChanged` is.
    uint64 internal _recoveryMark;
    /// It counts only while `_status` has a recovery as pending.
    Pending private _pending;

    function startRecovery(
        uint24 epoch,
        uint48 counter,
        uint40 deadline,
        RecoveryTerms calldata nextRecovery,
        Authorization calldata next,
        Authorization calldata auth
    ) external nonReentrant {
        Status status = _status;
        if (counter != _starts) revert WrongCounter(counter, _starts);
        if (epoch != status.epoch()) revert WrongEpoch(epoch, status.epoch());
        if (block.timestamp > deadline) revert Expired(deadline);
        // No keys hash to zero, so an account without recovery keys ends here.
        bytes32 signerHash = Hashes.ofKeys(auth.keys);
        if (signerHash != _recovery.keysHash) revert NotRecoveryKeys(signerHash);
        requireWellFormed(nextRecovery);
        requireRecoverable(next.keys.ownerKind, nextRecovery.keysHash);
        _requirePublicKey(auth);
        _requirePublicKey(next);
        bytes32 keysHash = Hashes.ofKeys(next.keys);
        bytes32 signedHash = Hashes.recovery(epoch, counter, deadline, keysHash, nextRecovery);
        _requireSigned(auth, signedHash, signedHash);
        _requireSigned(next, signedHash, signedHash);

        uint64 readyAt = uint64(block.timestamp) + _recovery.delay;
        _starts = counter + 1;
        _pending = Pending(keysHash, currentMark(), readyAt, nextRecovery, _outsideOwnerOf(next));
        _status = status.withRecovering(true);

        bytes[4] memory signatures;
        (signatures[0], signatures[1]) = (auth.ownerSignature, auth.pqSignature);
        (signatures[2], signatures[3]) = (next.ownerSignature, next.pqSignature);
        emit KeysShown(_origin(), next.keys, next.publicKey);
        emit RecoveryStarted(
            counter, epoch, deadline, nextRecovery, readyAt, _replaced(), auth.keys, auth.publicKey, signatures
        );
    }

    function finishRecovery() external nonReentrant {
        Status status = _status;
        if (!status.isRecovering()) revert NoRecoveryPending();
        if (block.timestamp < _pending.readyAt) revert RecoveryNotReady(_pending.readyAt);

        _status = status = status.withRecovering(false).inNextEpoch();
        _keysHash = _pending.keysHash;
        _keysMark = _pending.keysMark;
        _outsideOwner = _pending.outsideOwner;
        _recovery = _pending.recovery;
        emit RecoveryFinished(_keysHash, status.epoch());
    }

    function recovery() external view returns (RecoveryTerms memory, uint48, bytes32) {
        return (_recovery, _starts, _status.isRecovering() ? _pending.keysHash : bytes32(0));
    }

    function _recoveryReadyAt() internal view returns (uint256) {
        return _status.isRecovering() ? _pending.readyAt : 0;
    }

    /// Keys that were never shown have run no operation, so the last mark is still that of `Created`.
    function _replaced() private view returns (Replaced memory) {
        return Replaced(_keysHash, _keysMark == 0 ? _status.lastMark() : _keysMark, _recoveryMark);
    }
}
