// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccountV2 as A} from "../../src/IAccountV2.sol";
import {OwnerKind, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, DELAY, FUNDS, PAYEE, State, STRANGER} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, Draft, IWalletV2} from "../support/IWalletV2.sol";

/// An honest owner who does all that an account can do, while what has run is submitted again. The books are kept in
/// plain variables, from the rules alone.
contract BookkeeperV2 is AccountV2Test {
    IWalletV2[3] private _wallets;
    bytes[] private _done;

    uint256 private _balance = FUNDS;
    uint256 private _paid;
    uint256 private _repaid;
    uint256 private _counter = 1;
    uint256 private _epoch;
    bool private _closed;
    bool[8] private _filled;
    uint256[8] private _nextLeaf;
    uint256 private _delay = DELAY;
    uint256 private _readyAt;
    uint256 private _nextDelay;

    constructor() {
        _open(OwnerKind.Key);
        _wallets = [wallet, _wallet(OwnerKind.Passkey), _wallet(OwnerKind.Hardware)];
        _filled[0] = true;
    }

    function deposit(uint64 amount) external {
        vm.deal(address(this), amount);
        (bool success,) = account.call{value: amount}("");
        vm.assertTrue(success);
        _balance += amount;
    }

    /// It is Express if some slot can sign, and otherwise Full with a registration, as in the wallet.
    function pay(uint256 amount, uint64 repayment, bool asBatch, uint8 slot, uint8 skipped) external {
        slot %= 8;
        for (uint256 i; i < 8 && !_filled[slot]; ++i) {
            slot = (slot + 1) % 8;
        }
        uint256 leaf = _nextLeaf[slot] + skipped;
        bool express = _filled[slot] && leaf < 1024;
        Draft memory d = express || _closed ? _draft(Action.Batch) : _register(slot);
        d.action = Action((asBatch ? 2 : 0) + (express ? 1 : 0));
        (d.slot, d.device, d.leaf) = (slot, slot, uint32(leaf));
        if (express) _nextLeaf[slot] = leaf + 1;
        amount %= _balance + 1;
        (d.amount, d.calls, d.terms.repayment) = (amount, _one(PAYEE, amount, 0, ""), repayment);
        (_balance, _paid) = (_balance - amount, _paid + amount);
        _operate(d);
    }

    function changeSlot(uint8 choice, uint8 slot) external {
        (choice, slot) = (choice % 8, slot % 8);
        if (choice == 0) {
            _closed = true;
            _emptySlots();
            _operate(_slotChange(SlotChange.Close, 0));
        } else if (choice < 3) {
            (_filled[slot], _nextLeaf[slot]) = (false, 0);
            _operate(_slotChange(SlotChange.Revoke, slot));
        } else if (_closed) {
            _closed = false;
            _operate(_slotChange(SlotChange.Open, 0));
        } else {
            _operate(_register(slot));
        }
    }

    function cancel(uint8 ahead) external {
        Draft memory d = _slotChange(SlotChange.None, 0);
        d.terms.counter += ahead;
        _counter += ahead;
        _operate(d);
    }

    function changeKeys(uint8 next) external {
        heir = _wallets[next % 3];
        _operate(_draft(Action.ChangeKeys));
        _handOver();
    }

    function changeRecovery(uint24 extra) external {
        Draft memory d = _draft(Action.ChangeRecovery);
        _delay = d.recovery.delay = 7 days + uint32(extra);
        _operate(d);
    }

    function startRecovery(uint8 next, uint24 extra) external {
        heir = _wallets[next % 3];
        Draft memory d = _draft(Action.StartRecovery);
        _nextDelay = d.recovery.delay = 7 days + uint32(extra);
        _record(d);
        _readyAt = block.timestamp + _delay;
    }

    function waitAndFinish(uint24 time) external {
        vm.warp(block.timestamp + time);
        (bool success,) = _send(account, _finish());
        vm.assertTrue(success == (_readyAt != 0 && block.timestamp >= _readyAt));
        if (!success) return;
        (_readyAt, _delay) = (0, _nextDelay);
        _handOver();
    }

    function replay(uint256 any) external {
        if (_done.length == 0) return;
        (bool success,) = _send(account, _done[any % _done.length]);
        vm.assertFalse(success);
    }

    function assertBooksBalance() external view {
        State memory state = _state();
        vm.assertEq(abi.encode(account.balance, PAYEE.balance, STRANGER.balance), abi.encode(_balance, _paid, _repaid));
        vm.assertEq(
            abi.encode(state.counter, state.epoch, state.keysHash, state.closed, state.recovery.delay, state.readyAt),
            abi.encode(_counter, _epoch, wallet.keysHash(), _closed, _delay, _readyAt)
        );
        vm.assertEq(abi.encode(A(account).outsideOwner()), abi.encode(wallet.outsideOwner()));
        for (uint256 i; i < 8; ++i) {
            vm.assertTrue((state.devices[i].commitment != 0) == _filled[i] && state.devices[i].nextLeaf == _nextLeaf[i]);
        }
    }

    function _register(uint8 slot) private returns (Draft memory) {
        (_filled[slot], _nextLeaf[slot]) = (true, 0);
        return _slotChange(SlotChange.Register, slot);
    }

    function _operate(Draft memory d) private {
        _record(d);
        uint256 repaid = d.terms.repayment < _balance ? d.terms.repayment : _balance;
        (_balance, _repaid, _counter, _readyAt) = (_balance - repaid, _repaid + repaid, _counter + 1, 0);
    }

    function _record(Draft memory d) private {
        bytes memory request = _request(d);
        _runs(account, request);
        _done.push(request);
    }

    function _handOver() private {
        (wallet, _epoch) = (heir, _epoch + 1);
        _emptySlots();
    }

    function _emptySlots() private {
        delete _filled;
        delete _nextLeaf;
    }
}

interface IBooks {
    function assertBooksBalance() external view;
}

contract LedgerV2Test {
    address[] private bookkeepers;

    function setUp() public {
        bookkeepers.push(vm.deployCode("LedgerV2.t.sol:BookkeeperV2"));
    }

    function targetContracts() external view returns (address[] memory) {
        return bookkeepers;
    }

    /// forge-config: default.evm_version = "osaka"
    /// forge-config: default.invariant.fail-on-revert = true
    /// forge-config: default.invariant.runs = 16
    /// forge-config: default.invariant.depth = 80
    function invariant_balancesKeysDevicesAndRecoveryFollowWhatWasSigned() public view {
        IBooks(bookkeepers[0]).assertBooksBalance();
    }
}
