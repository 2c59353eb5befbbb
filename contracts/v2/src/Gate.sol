// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Hashes} from "./Hashes.sol";
import {currentMark} from "./Marks.sol";
import {Signatures} from "./Signatures.sol";
import {SLOTS, Status} from "./Status.sol";
import {Authorization, OutsideOwner, OwnerKind, SlotChange, Terms} from "./Types.sol";

/// Decides whether an operation may run, and records that it has. Every operation passes `_admit`, and then either
/// `_authorize` or `_authorizeExpress`. The cheap checks come first, so that losing a race costs little gas.
abstract contract Gate is Signatures {
    /// How many counters one cancellation can void.
    uint256 private constant MAX_STEP = 256;

    // Where the parts of `express` start. IAccountV2 has the format.
    uint256 private constant AT_SLOT = 50;
    uint256 private constant AT_OWNER_KIND = 51;
    uint256 private constant AT_DEVICE_KEY = 52;
    uint256 private constant AT_DEVICE_SIGNATURE = 100;
    uint256 private constant AT_OWNER_SIGNATURE = 1600;

    struct Slot {
        bytes24 commitment;
        uint64 mark;
    }

    Status internal _status;
    bytes32 internal _keysHash;
    /// Zero until the first keys have been shown.
    uint64 internal _keysMark;
    /// A slot counts only while `_status` has it as filled.
    Slot[SLOTS] internal _slots;
    OutsideOwner internal _outsideOwner;

    /// Checks the terms. Out: the status with their counter used up and no recovery pending, and the old last mark.
    function _admit(Terms memory terms, bool cancels) internal returns (Status status) {
        status = _status;
        uint256 current = status.counter();
        bool isAhead = cancels && terms.counter > current && terms.counter - current < MAX_STEP;
        if (terms.counter != current && !isAhead) revert WrongCounter(terms.counter, current);
        if (isAhead) emit CountersVoided(current, terms.counter);
        if (terms.epoch != status.epoch()) revert WrongEpoch(terms.epoch, status.epoch());
        if (block.timestamp > terms.deadline) revert Expired(terms.deadline);
        if (terms.payer == address(this)) revert CallToSelf();
        status = status.withCounter(terms.counter + 1);
        if (status.isRecovering()) {
            status = status.withRecovering(false);
            emit RecoveryCancelled();
        }
    }

    function _authorize(
        Status status,
        Terms memory terms,
        bytes32 signedHash,
        bytes32 ownerHash,
        Authorization calldata auth
    ) internal returns (bytes memory proof) {
        bytes32 keysHash = Hashes.ofKeys(auth.keys);
        if (keysHash != _keysHash) revert KeysNotInForce(keysHash);
        _requireSigned(auth, signedHash, ownerHash);
        if (_keysMark == 0) {
            _requirePublicKey(auth);
            _keysMark = currentMark();
            _outsideOwner = _outsideOwnerOf(auth);
            emit KeysShown(_origin(), auth.keys, auth.publicKey);
        }
        _status = _changeSlots(status, terms, auth).withLastMark(currentMark());

        proof = bytes.concat(
            abi.encodePacked(_origin(), signedHash, status.lastMark(), _keysMark),
            abi.encodePacked(terms.counter, terms.epoch, terms.deadline, terms.gas, terms.repayment, terms.payer),
            abi.encodePacked(hex"ff", terms.change, terms.slot, terms.deviceKeyHash, keysHash),
            bytes4(uint32(auth.pqSignature.length)),
            auth.pqSignature,
            auth.ownerSignature
        );
    }

    /// The packed terms have no room for a change to a slot, so no Express operation can make one.
    function _unpack(bytes calldata express) internal pure returns (Terms memory terms, OwnerKind kind) {
        if (express.length < AT_OWNER_SIGNATURE) revert MalformedExpress();
        uint256 word = uint256(bytes32(express));
        terms.counter = uint48(word >> 208);
        terms.epoch = uint24(word >> 184);
        terms.deadline = uint40(word >> 144);
        terms.gas = uint32(word >> 112);
        terms.repayment = uint96(word >> 16);
        terms.payer = address(bytes20(express[30:AT_SLOT]));
        uint8 rawKind = uint8(express[AT_OWNER_KIND]);
        if (rawKind > uint8(type(OwnerKind).max)) revert MalformedExpress();
        kind = OwnerKind(rawKind);
    }

    function _authorizeExpress(Status status, OwnerKind kind, bytes32 signedHash, bytes32 ownerHash, bytes calldata express)
        internal
        returns (bytes memory proof)
    {
        uint256 index = uint8(express[AT_SLOT]);
        if (index >= SLOTS) revert MalformedExpress();
        (bool filled, uint256 nextLeaf) = status.device(index);
        if (!filled) revert UnknownDevice(index);
        bytes calldata key = express[AT_DEVICE_KEY:AT_DEVICE_SIGNATURE];
        bytes calldata signature = express[AT_DEVICE_SIGNATURE:AT_OWNER_SIGNATURE];
        uint256 leaf = uint32(bytes4(signature));
        if (leaf < nextLeaf) revert LeafUsed(leaf, nextLeaf);

        // The slot commits to the owner and to its kind, so neither needs to be read or believed. A bad signature gives
        // a zero owner, which no registration can have.
        address owner = _ownerOf(kind, ownerHash, express[AT_OWNER_SIGNATURE:]);
        Slot memory slot = _slots[index];
        if (Hashes.device(status.epoch(), kind, owner, keccak256(key)) != slot.commitment) revert UnknownDevice(index);
        // The verifier refuses a leaf above 1,023.
        _requireDeviceSigned(key, signedHash, signature);
        _status = status.withDevice(index, leaf + 1).withLastMark(currentMark());

        proof = abi.encodePacked(_origin(), signedHash, status.lastMark(), slot.mark, express);
    }

    /// Fields that a change does not use must be zero, so that terms which mean the same are the same.
    function _changeSlots(Status status, Terms memory terms, Authorization calldata auth) private returns (Status) {
        SlotChange change = terms.change;
        bool namesSlot = change == SlotChange.Register || change == SlotChange.Revoke;
        if (terms.slot >= (namesSlot ? SLOTS : 1)) revert MalformedTerms();
        if ((terms.deviceKeyHash != 0) != (change == SlotChange.Register)) revert MalformedTerms();

        if (change == SlotChange.None) return status;
        if (change == SlotChange.Revoke) return status.withoutDevice(terms.slot);
        if (change == SlotChange.Close) return status.withoutDevices().withClosed(true);
        if (change == SlotChange.Open) return status.withClosed(false);
        if (status.isClosed()) revert ExpressClosed();
        bytes24 commitment = Hashes.device(status.epoch(), auth.keys.ownerKind, auth.keys.owner, terms.deviceKeyHash);
        _slots[terms.slot] = Slot(commitment, currentMark());
        return status.withDevice(terms.slot, 0);
    }

    function _requirePublicKey(Authorization calldata auth) internal pure {
        if (keccak256(auth.publicKey) != auth.keys.publicKeyHash) revert MalformedKeys();
    }

    /// In: `auth` is known to be signed, so a passkey's signature starts with the owner's point.
    function _outsideOwnerOf(Authorization calldata auth) internal pure returns (OutsideOwner memory outside) {
        if (auth.keys.ownerKind == OwnerKind.Key) return outside;
        outside.kind = auth.keys.ownerKind;
        outside.owner = auth.keys.owner;
        if (outside.kind == OwnerKind.Passkey) {
            outside.x = bytes32(auth.ownerSignature[:32]);
            outside.y = bytes32(auth.ownerSignature[32:64]);
        }
    }

    /// The proxy appends it to every call.
    function _origin() internal pure returns (bytes32 salt) {
        assembly ("memory-safe") {
            salt := calldataload(sub(calldatasize(), 0x20))
        }
    }
}
