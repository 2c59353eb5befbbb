// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// All that an Express operation changes, in one word, since a second write would cost up to 10,000 gas. From bit 0 up:
/// counter(48), epoch(24), the mark of the last operation(64), eight slots(12 each), closed(1), recovery pending(1).
/// A slot is zero if it is empty, and otherwise one more than its next leaf.
type Status is uint256;

using StatusLib for Status global;

uint256 constant SLOTS = 8;

library StatusLib {
    uint256 private constant EPOCH = 48;
    uint256 private constant LAST_MARK = 72;
    uint256 private constant LEAVES = 136;
    uint256 private constant LEAF_BITS = 12;
    uint256 private constant CLOSED = 232;
    uint256 private constant PENDING = 233;

    function counter(Status status) internal pure returns (uint48) {
        return uint48(Status.unwrap(status));
    }

    function epoch(Status status) internal pure returns (uint24) {
        return uint24(Status.unwrap(status) >> EPOCH);
    }

    function lastMark(Status status) internal pure returns (uint64) {
        return uint64(Status.unwrap(status) >> LAST_MARK);
    }

    function isClosed(Status status) internal pure returns (bool) {
        return (Status.unwrap(status) >> CLOSED) & 1 == 1;
    }

    function isRecovering(Status status) internal pure returns (bool) {
        return (Status.unwrap(status) >> PENDING) & 1 == 1;
    }

    /// In: slot < 8.
    function device(Status status, uint256 slot) internal pure returns (bool filled, uint256 nextLeaf) {
        unchecked {
            uint256 field = (Status.unwrap(status) >> (LEAVES + slot * LEAF_BITS)) & 0xfff;
            return field == 0 ? (false, 0) : (true, field - 1);
        }
    }

    function withCounter(Status status, uint48 value) internal pure returns (Status) {
        return _with(status, 0, 48, value);
    }

    function withLastMark(Status status, uint64 mark) internal pure returns (Status) {
        return _with(status, LAST_MARK, 64, mark);
    }

    /// In: slot < 8, nextLeaf <= 1024.
    function withDevice(Status status, uint256 slot, uint256 nextLeaf) internal pure returns (Status) {
        unchecked {
            return _with(status, LEAVES + slot * LEAF_BITS, LEAF_BITS, nextLeaf + 1);
        }
    }

    /// In: slot < 8.
    function withoutDevice(Status status, uint256 slot) internal pure returns (Status) {
        return _with(status, LEAVES + slot * LEAF_BITS, LEAF_BITS, 0);
    }

    function withoutDevices(Status status) internal pure returns (Status) {
        return _with(status, LEAVES, SLOTS * LEAF_BITS, 0);
    }

    /// No device outlives its epoch.
    function inNextEpoch(Status status) internal pure returns (Status) {
        return _with(withoutDevices(status), EPOCH, 24, epoch(status) + 1);
    }

    function withClosed(Status status, bool closed) internal pure returns (Status) {
        return _with(status, CLOSED, 1, closed ? 1 : 0);
    }

    function withRecovering(Status status, bool pending) internal pure returns (Status) {
        return _with(status, PENDING, 1, pending ? 1 : 0);
    }

    /// In: value < 2^bits.
    function _with(Status status, uint256 offset, uint256 bits, uint256 value) private pure returns (Status) {
        unchecked {
            return Status.wrap((Status.unwrap(status) & ~(((1 << bits) - 1) << offset)) | (value << offset));
        }
    }
}
