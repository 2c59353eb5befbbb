// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccount} from "../../src/IAccount.sol";
import {AccountTest, FUNDS, NEVER, PAYEE} from "../support/AccountTest.sol";
import {IWallet, Kind} from "../support/IWallet.sol";
import {vm} from "../Vm.sol";

/// An honest owner who deposits, pays and rotates among five sets of keys, while old operations are submitted again.
contract Bookkeeper is AccountTest {
    IWallet[5] private _wallets;
    uint256 private _deposited = FUNDS;
    uint256 private _paid;

    struct Done {
        bytes operation;
        address submitter;
        bytes32 anchor;
    }

    Done[] private _done;

    constructor() {
        for (uint256 i; i < 5; ++i) {
            _wallets[i] = _wallet(Kind(i));
        }
        _open(_wallets[0]);
    }

    function deposit(uint64 amount) external {
        vm.deal(address(this), amount);
        (bool success,) = account.call{value: amount}("");
        vm.assertTrue(success);
        _deposited += amount;
    }

    function pay(uint256 amount, bool asBatch) external {
        amount %= account.balance + 1;
        _paid += amount;
        if (asBatch) _record(wallet.execute(account, _done.length, NEVER, _one(PAYEE, amount, 0, "")));
        else _record(wallet.transfer(account, _done.length, PAYEE, amount));
    }

    function rotate(uint8 kind) external {
        _record(wallet.changeKeys(account, _done.length, NEVER, _wallets[kind % 5]));
        wallet = _wallets[kind % 5];
    }

    function replay(uint256 any) external {
        if (_done.length == 0) return;
        Done storage done = _done[any % _done.length];
        (bool success,) = _send(done.submitter, account, done.operation);
        vm.assertFalse(success);
    }

    function assertBooksBalance() external view {
        vm.assertEq(account.balance, _deposited - _paid);
        vm.assertEq(PAYEE.balance, _paid);
        vm.assertEq(_nonce(), _done.length);
        vm.assertEq(_keysHash(), wallet.keysHash());
        for (uint256 nonce; nonce < _done.length; ++nonce) {
            vm.assertEq(IAccount(account).anchors(nonce), _done[nonce].anchor);
        }
    }

    function _record(bytes memory operation) private {
        _runs(operation);
        bytes32 anchor = IAccount(account).anchors(_done.length);
        vm.assertTrue((anchor != 0) == (wallet.keys().verifier == address(0) && wallet.publicKey().length != 0));
        _done.push(Done(operation, wallet.owner(), anchor));
    }
}

contract LedgerTest {
    Bookkeeper private bookkeeper;

    function setUp() public {
        bookkeeper = Bookkeeper(vm.deployCode("Ledger.t.sol:Bookkeeper"));
    }

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(bookkeeper);
    }

    /// forge-config: default.invariant.fail-on-revert = true
    function invariant_balanceNonceKeysAndAnchorsFollowTheSignedOperations() public view {
        bookkeeper.assertBooksBalance();
    }
}
