// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Call} from "../../src/Hashes.sol";
import {IAccount} from "../../src/IAccount.sol";
import {Authorization, Keys} from "../../src/Keys.sol";
import {vm} from "../Vm.sol";
import {IWallet, Kind} from "./IWallet.sol";

interface IFactory {
    function implementation() external view returns (address);
    function deployedMark() external view returns (uint96);
    function addressOf(Keys calldata keys) external view returns (address);
    function create(Keys calldata keys, bytes calldata publicKey) external returns (address);
    function createAndCall(Keys calldata keys, bytes calldata publicKey, bytes calldata operation) external;
}

uint256 constant FUNDS = 100 ether;
uint256 constant NEVER = type(uint256).max;
address constant PAYEE = address(0xB0B0B);
address constant STRANGER = address(0x57A463);

/// Contracts are deployed from their artifacts: `new` would compile their code into every test again.
abstract contract AccountTest {
    IFactory internal factory = IFactory(vm.deployCode("v1/src/AccountFactory.sol:AccountFactory"));
    address internal verifier = vm.deployCode("Mocks.sol:MockVerifier");

    /// The account under test and its keys, as `_open` left them.
    address internal account;
    IWallet internal wallet;

    uint256 private _lastKey;

    function _wallet(Kind kind, uint256 ownerKey, uint256 pqKey, address itsVerifier) internal returns (IWallet) {
        return IWallet(vm.deployCode("Wallet.sol:Wallet", abi.encode(kind, ownerKey, pqKey, itsVerifier)));
    }

    /// Keys that no other wallet has.
    function _wallet(Kind kind) internal returns (IWallet) {
        _lastKey += 2;
        return _wallet(kind, 1000 + _lastKey, 1001 + _lastKey, verifier);
    }

    function _open(IWallet first) internal {
        wallet = first;
        account = factory.create(first.keys(), first.publicKey());
        vm.deal(account, FUNDS);
    }

    function _open(Kind kind) internal {
        _open(_wallet(kind));
    }

    function _kind(uint256 any) internal pure returns (Kind) {
        return Kind(any % 5);
    }

    function _send(address sender, address to, bytes memory data) internal returns (bool success, bytes memory answer) {
        vm.prank(sender, sender);
        return to.call(data);
    }

    /// Submits as the owner, which every kind of account allows.
    function _runs(bytes memory operation) internal {
        (bool success, bytes memory answer) = _send(wallet.owner(), account, operation);
        vm.assertEq(answer, "");
        vm.assertTrue(success);
    }

    function _refuses(address sender, address to, bytes memory data, bytes memory reason) internal {
        (bool success, bytes memory answer) = _send(sender, to, data);
        vm.assertFalse(success);
        vm.assertEq(answer, reason);
    }

    function _refuses(bytes memory operation, bytes memory reason) internal {
        _refuses(wallet.owner(), account, operation, reason);
    }

    function _refuses(bytes memory operation, bytes4 reason) internal {
        _refuses(operation, abi.encodePacked(reason));
    }

    /// The hash of a first payment of 1 ETH to `PAYEE`, and its calldata under any authorization.
    function _paymentHash() internal view returns (bytes32) {
        return wallet.transferHash(account, 0, PAYEE, 1 ether, "");
    }

    function _payment(Authorization memory auth) internal pure returns (bytes memory) {
        return abi.encodeCall(IAccount.transfer, (0, PAYEE, 1 ether, "", auth));
    }

    function _one(address to, uint256 value, uint256 gas, bytes memory data) internal pure returns (Call[] memory calls) {
        calls = new Call[](1);
        calls[0] = Call(to, value, gas, data);
    }

    function _nonce() internal view returns (uint256 nonce) {
        (,, nonce,,) = IAccount(account).state();
    }

    function _keysHash() internal view returns (bytes32 keysHash) {
        (, keysHash,,,) = IAccount(account).state();
    }

    /// Moves to a new block, and returns its mark.
    function _mine(uint48 number, uint48 time) internal returns (uint96) {
        vm.roll(number);
        vm.warp(time);
        return uint96(number) * 2 ** 48 + time;
    }
}
