// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vm} from "../../../v1/test/Vm.sol";
import {IAccountV2} from "../../src/IAccountV2.sol";
import {Call, Device, OwnerKind, RecoveryTerms, SlotChange} from "../../src/Types.sol";
import {vm} from "./Cheats.sol";
import {Action, Draft, IWalletV2} from "./IWalletV2.sol";

interface IFactoryV2 {
    function implementation() external view returns (address);
    function deployedMark() external view returns (uint64);
    function addressOf(bytes32 keysHash, RecoveryTerms calldata recovery) external view returns (address);
    function create(bytes32 keysHash, RecoveryTerms calldata recovery) external returns (address);
    function createAndCall(bytes32 keysHash, RecoveryTerms calldata recovery, bytes calldata operation) external;
}

/// What `state()` and `recovery()` answer, one after the other.
struct State {
    bytes32 origin;
    bytes32 keysHash;
    uint48 counter;
    uint64 keysMark;
    uint64 lastMark;
    uint24 epoch;
    bool closed;
    uint256 readyAt;
    Device[8] devices;
    RecoveryTerms recovery;
    uint48 starts;
    bytes32 pendingKeysHash;
}

uint256 constant FUNDS = 100 ether;
uint40 constant NEVER = type(uint40).max;
uint32 constant DELAY = 30 days;
address constant PAYEE = address(0xB0B0B);
address constant PAYER = address(0xFEE0FEE);
address constant STRANGER = address(0x57A463);
string constant FACTORY = "v2/src/AccountFactoryV2.sol:AccountFactoryV2";

/// Contracts are deployed from their artifacts: `new` would compile their code into every test again.
abstract contract AccountV2Test {
    address internal verifier = vm.deployCode("Mocks.sol:MockVerifier");
    address internal lms = vm.deployCode("MocksV2.sol:MockLms");
    address internal passkeys = vm.deployCode("v2/src/PasskeyVerifier.sol:PasskeyVerifier");
    IFactoryV2 internal factory = IFactoryV2(vm.deployCode(FACTORY, abi.encode(lms, passkeys)));

    uint256 private _lastSecret;

    /// The recovery keys, and the keys that a key change or a recovery brings.
    IWalletV2 internal rescuer = _wallet(OwnerKind.Key);
    IWalletV2 internal heir = _wallet(OwnerKind.Key);

    /// The account under test and its root keys, as `_create` left them.
    address internal account;
    IWalletV2 internal wallet;

    /// Keys that no other wallet has.
    function _wallet(OwnerKind kind) internal returns (IWalletV2) {
        return _wallet(kind, _lastSecret += 1000, verifier);
    }

    function _wallet(OwnerKind kind, uint256 secret, address itsVerifier) internal returns (IWalletV2) {
        return IWalletV2(vm.deployCode("WalletV2.sol:WalletV2", abi.encode(kind, secret, itsVerifier)));
    }

    function _rescue() internal view returns (RecoveryTerms memory) {
        return RecoveryTerms(rescuer.keysHash(), DELAY);
    }

    function _create(IWalletV2 first, RecoveryTerms memory recovery) internal {
        wallet = first;
        account = factory.create(first.keysHash(), recovery);
        vm.deal(account, FUNDS);
    }

    /// An account with recovery keys, whose first operation has put device key 0 into slot 0.
    function _open(OwnerKind kind) internal {
        _create(_wallet(kind), _rescue());
        _runs(_slotChange(SlotChange.Register, 0));
    }

    function _state() internal view returns (State memory) {
        (, bytes memory first) = account.staticcall(abi.encodeCall(IAccountV2.state, ()));
        (, bytes memory second) = account.staticcall(abi.encodeCall(IAccountV2.recovery, ()));
        return abi.decode(bytes.concat(first, second), (State));
    }

    /// What would run now. A transfer and a batch pay `PAYEE` 1 ETH.
    function _draft(Action action) internal view returns (Draft memory d) {
        State memory state = _state();
        d.action = action;
        d.terms.counter = action == Action.StartRecovery ? state.starts : state.counter;
        (d.terms.epoch, d.terms.deadline) = (state.epoch, NEVER);
        (d.receiver, d.amount, d.calls) = (PAYEE, 1 ether, _one(PAYEE, 1 ether, 0, ""));
        (d.next, d.recovery, d.leaf) = (heir, _rescue(), state.devices[0].nextLeaf);
    }

    /// A transfer or a batch that pays `to` 1 ETH.
    function _payment(Action action, address to, uint32 leastGas) internal view returns (Draft memory d) {
        d = _draft(action);
        (d.receiver, d.calls) = (to, _one(to, 1 ether, leastGas, ""));
        if (action < Action.Batch) d.terms.gas = leastGas;
    }

    /// A Full batch of no calls. It registers the device key that has the slot's number.
    function _slotChange(SlotChange change, uint8 slot) internal view returns (Draft memory d) {
        d = _draft(Action.Batch);
        (d.calls, d.terms.change, d.terms.slot) = (new Call[](0), change, slot);
        if (change == SlotChange.Register) d.terms.deviceKeyHash = keccak256(wallet.deviceKey(slot));
    }

    function _one(address to, uint256 value, uint256 gas, bytes memory data)
        internal
        pure
        returns (Call[] memory calls)
    {
        calls = new Call[](1);
        calls[0] = Call(to, value, gas, data);
    }

    function _signer(Draft memory d) internal view returns (IWalletV2) {
        return d.action == Action.StartRecovery ? rescuer : wallet;
    }

    function _request(Draft memory d) internal view returns (bytes memory) {
        return _signer(d).request(account, d);
    }

    function _finish() internal pure returns (bytes memory) {
        return abi.encodeCall(IAccountV2.finishRecovery, ());
    }

    /// A stranger submits everything, since anyone may.
    function _send(address to, bytes memory data) internal returns (bool success, bytes memory answer) {
        vm.prank(STRANGER, STRANGER);
        return to.call(data);
    }

    function _runs(address to, bytes memory data) internal returns (Vm.Log[] memory) {
        vm.recordLogs();
        (bool success, bytes memory answer) = _send(to, data);
        vm.assertEq(answer, "");
        vm.assertTrue(success);
        return vm.getRecordedLogs();
    }

    function _runs(Draft memory d) internal returns (Vm.Log[] memory) {
        return _runs(account, _request(d));
    }

    function _refuses(address to, bytes memory data, bytes4 reason, bytes memory arguments) internal {
        (bool success, bytes memory answer) = _send(to, data);
        vm.assertFalse(success);
        vm.assertEq(answer, bytes.concat(reason, arguments));
    }

    function _refuses(bytes memory data, bytes4 reason) internal {
        _refuses(account, data, reason, "");
    }

    function _refuses(Draft memory d, bytes4 reason, bytes memory arguments) internal {
        _refuses(account, _request(d), reason, arguments);
    }

    function _refuses(Draft memory d, bytes4 reason) internal {
        _refuses(d, reason, "");
    }

    function _assertLog(Vm.Log memory log, bytes memory topics, bytes memory data) internal view {
        vm.assertEq(log.emitter, account);
        vm.assertEq(abi.encodePacked(log.topics), topics);
        vm.assertEq(log.data, data);
    }

    /// Moves to a new block, and returns its mark.
    function _mine(uint256 number, uint256 time) internal returns (uint64) {
        vm.roll(number);
        vm.warp(time);
        return uint64(number % 2 ** 30 * 2 ** 34 + time);
    }
}
