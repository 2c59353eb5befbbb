// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccount} from "../../src/IAccount.sol";
import {Keys, KeysLib} from "../../src/Keys.sol";
import {AccountTest, FUNDS, IFactory, PAYEE, STRANGER} from "../support/AccountTest.sol";
import {Kind} from "../support/IWallet.sol";
import {Vm, vm} from "../Vm.sol";

contract CreateTest is AccountTest {
    string private constant INITIALIZE = "initialize((address,string,bool,bytes32,address,bytes32),bytes)";

    function test_create_putsTheAccountAtItsPredictedAddress(uint8 kind) public {
        wallet = _wallet(_kind(kind));
        address predicted = factory.addressOf(wallet.keys());
        uint96 mark = _mine(7, 1000);
        _open(wallet);
        vm.assertEq(account, predicted);
        (, bytes memory state) = account.staticcall(abi.encodeCall(IAccount.state, ()));
        vm.assertEq(state, abi.encode(wallet.keysHash(), wallet.keysHash(), 0, mark, mark));
    }

    function test_addressOf_commitsToEveryFieldOfTheKeys() public {
        _open(Kind.EnforcedHybrid);
        for (uint256 field; field < 6; ++field) {
            Keys memory keys = wallet.keys();
            if (field == 0) keys.owner = STRANGER;
            if (field == 1) keys.algorithm = "ML-DSA-44";
            if (field == 2) keys.hybrid = false;
            if (field == 3) keys.publicKeyHash = "other";
            if (field == 4) keys.verifier = STRANGER;
            if (field == 5) keys.verifierKeyHash = "other";
            vm.assertFalse(factory.addressOf(keys) == account);
        }
    }

    function test_create_keepsAndReportsWhatArrivedBefore() public {
        _plan(Kind.EnforcedHybrid);
        vm.recordLogs();
        factory.create(wallet.keys(), wallet.publicKey());
        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertEq(logs[0].emitter, account);
        vm.assertEq(logs[0].data, abi.encode(wallet.keys(), wallet.publicKey(), FUNDS));
        vm.assertEq(account.balance, FUNDS);
    }

    function test_create_changesNothingTheSecondTime() public {
        _open(Kind.EnforcedHybrid);
        _runs(wallet.transfer(account, 0, PAYEE, 1));
        vm.assertEq(factory.create(wallet.keys(), wallet.publicKey()), account);
        vm.assertEq(_nonce(), 1);
    }

    function test_create_revertsWhenPostQuantumKeysAreMalformed() public {
        wallet = _wallet(Kind.EnforcedHybrid);
        for (uint256 fault; fault < 6; ++fault) {
            (Keys memory keys, bytes memory publicKey) = (wallet.keys(), wallet.publicKey());
            if (fault == 0) keys.owner = address(0);
            if (fault == 1) publicKey = "another key";
            if (fault == 2) (publicKey, keys.publicKeyHash) = ("", keccak256(""));
            if (fault == 3) keys.verifier = address(0);
            if (fault == 4) keys.verifierKeyHash = 0;
            if (fault == 5) keys.publicKeyHash = 0;
            _refusesKeys(keys, publicKey);
        }
    }

    function test_create_revertsWhenClassicalKeysAreMalformed() public {
        wallet = _wallet(Kind.Classical);
        for (uint256 fault; fault < 5; ++fault) {
            (Keys memory keys, bytes memory publicKey) = (wallet.keys(), "");
            if (fault == 0) keys.publicKeyHash = "a hash";
            if (fault == 1) publicKey = "a key";
            if (fault == 2) keys.hybrid = true;
            if (fault == 3) (keys.verifier, keys.verifierKeyHash) = (verifier, "a hash");
            if (fault == 4) keys.algorithm = "ML-DSA-65";
            _refusesKeys(keys, publicKey);
        }
    }

    function test_initialize_revertsForAnyoneButTheFactory() public {
        _open(Kind.Classical);
        bytes memory reason = abi.encodeWithSelector(IAccount.NotFactory.selector, STRANGER);
        _refuses(STRANGER, account, _takeOver(), reason);
        _refuses(STRANGER, factory.implementation(), _takeOver(), reason);
    }

    function test_initialize_revertsWhenForwardedByTheFactory() public {
        _plan(Kind.EnforcedHybrid);
        _refuses(STRANGER, address(factory), _forwarded(_takeOver()), abi.encodePacked(IAccount.AlreadyCreated.selector));
    }

    function test_implementation_obeysNoKeys() public {
        wallet = _wallet(Kind.Classical);
        account = factory.implementation();
        bytes memory reason = abi.encodeWithSelector(IAccount.KeysNotInForce.selector, wallet.keysHash());
        _refuses(wallet.transfer(account, 0, PAYEE, 0), reason);
    }

    function test_createAndCall_paysWhetherOrNotSomeoneCreatedTheAccountFirst(uint8 kind, bool created) public {
        _plan(_kind(kind));
        if (created) _open(wallet);
        (bool success,) = _send(wallet.owner(), address(factory), _forwarded(wallet.transfer(account, 0, PAYEE, 5)));
        vm.assertTrue(success);
        vm.assertEq(PAYEE.balance, 5);
    }

    function test_createAndCall_passesOnItsOwnCallerWhateverTheOperationEndsWith() public {
        _plan(Kind.AnchoredSingle);
        bytes memory operation = wallet.transfer(account, 0, PAYEE, 5);
        bytes memory reason = abi.encodeWithSelector(IAccount.NotOwner.selector, STRANGER);
        _refuses(STRANGER, address(factory), _forwarded(operation), reason);
        _refuses(STRANGER, address(factory), _forwarded(abi.encodePacked(operation, wallet.owner())), reason);
        vm.assertEq(account.code.length, 0);
    }

    function test_deployedMark_isTheBlockOfDeployment() public {
        uint96 mark = _mine(12, 3456);
        vm.assertEq(IFactory(vm.deployCode("v1/src/AccountFactory.sol:AccountFactory")).deployedMark(), mark);
    }

    /// A funded account that does not exist yet.
    function _plan(Kind kind) private {
        wallet = _wallet(kind);
        account = factory.addressOf(wallet.keys());
        vm.deal(account, FUNDS);
    }

    function _takeOver() private returns (bytes memory) {
        return abi.encodeWithSignature(INITIALIZE, _wallet(Kind.Classical).keys(), bytes(""));
    }

    function _forwarded(bytes memory operation) private view returns (bytes memory) {
        return abi.encodeCall(IFactory.createAndCall, (wallet.keys(), wallet.publicKey(), operation));
    }

    function _refusesKeys(Keys memory keys, bytes memory publicKey) private {
        bytes memory request = abi.encodeCall(IFactory.create, (keys, publicKey));
        _refuses(STRANGER, address(factory), request, abi.encodePacked(KeysLib.MalformedKeys.selector));
    }
}
