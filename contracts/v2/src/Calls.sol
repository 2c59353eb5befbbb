// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccountV2} from "./IAccountV2.sol";

/// How ETH and calls leave an account.
library Calls {
    /// Above the most that a CALL to warm code costs before the callee runs: a value, and a cold delegate (EIP-7702).
    uint256 private constant CALL_OVERHEAD = 45_000;
    /// What a payer with code may spend on taking its repayment.
    uint256 private constant REPAYMENT_GAS = 40_000;
    uint256 private constant MAX_REASON = 1024;

    function make(uint256 index, address to, uint256 value, uint256 leastGas, bytes calldata data) internal {
        if (to == address(this)) revert IAccountV2.CallToSelf();
        bytes memory input = data;
        if (leastGas != 0 && !_canGive(to, leastGas)) revert IAccountV2.NotEnoughGas(index);
        bool success;
        assembly ("memory-safe") {
            success := call(gas(), to, value, add(input, 0x20), mload(input), 0, 0)
        }
        if (!success) revert IAccountV2.CallFailed(index, _reason());
    }

    /// Pays the lesser of `amount` and the balance. A payer that refuses it undoes nothing.
    function repay(uint256 counter, address payer, uint256 amount) internal {
        uint256 paid = amount < address(this).balance ? amount : address(this).balance;
        // Otherwise a stranger who submits could starve the payer, and so would a node's search for the least gas.
        if (!_canGive(payer, REPAYMENT_GAS)) revert IAccountV2.NotEnoughGas(type(uint256).max);
        assembly ("memory-safe") {
            if iszero(call(REPAYMENT_GAS, payer, paid, 0, 0, 0, 0)) { paid := 0 }
        }
        if (paid != amount) emit IAccountV2.RepaymentShort(counter, paid);
    }

    /// An address without code needs no gas. Only such an address can be new, so the price of new state, which forks
    /// change most, is no part of the overhead. A callee gets 63/64 of what the CALL's own cost leaves (EIP-150).
    function _canGive(address to, uint256 amount) private view returns (bool) {
        return to.code.length == 0 || gasleft() >= amount + amount / 63 + CALL_OVERHEAD;
    }

    /// A callee could otherwise make the account copy megabytes.
    function _reason() private pure returns (bytes memory reason) {
        uint256 length;
        assembly ("memory-safe") {
            length := returndatasize()
        }
        reason = new bytes(length < MAX_REASON ? length : MAX_REASON);
        assembly ("memory-safe") {
            returndatacopy(add(reason, 0x20), 0, mload(reason))
        }
    }
}
