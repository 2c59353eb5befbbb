// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {Call} from "../../src/Hashes.sol";
import {IAccount} from "../../src/IAccount.sol";
import {Authorization} from "../../src/Keys.sol";
import {AccountTest, FUNDS, IFactory, NEVER, PAYEE, STRANGER} from "../support/AccountTest.sol";
import {Kind} from "../support/IWallet.sol";
import {Callee} from "../support/Mocks.sol";
import {Vm, vm} from "../Vm.sol";

contract ExecuteTest is AccountTest {
    Callee private callee = Callee(payable(vm.deployCode("Mocks.sol:Callee")));
    bytes private REENTERED = abi.encodePacked(ReentrancyGuardTransient.ReentrancyGuardReentrantCall.selector);

    function setUp() public {
        _open(Kind.EnforcedHybrid);
    }

    function test_execute_makesEveryCall(uint8 kind, uint8 count, uint56 value) public {
        _open(_kind(kind));
        Call[] memory calls = new Call[](count % 12);
        for (uint256 i; i < calls.length; ++i) {
            calls[i] = Call(PAYEE, value, 0, abi.encode(i));
        }
        _runs(wallet.execute(account, 0, NEVER, calls));
        vm.assertEq(PAYEE.balance, calls.length * value);
        vm.assertEq(account.balance, FUNDS - calls.length * value);
        vm.assertEq(_nonce(), 1);
    }

    function test_execute_emitsBeforeItCalls() public {
        vm.recordLogs();
        _runs(wallet.execute(account, 0, NEVER, _one(address(callee), 0, 0, "")));
        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertEq(logs[0].topics[0], IAccount.BatchExecuted.selector);
        vm.assertEq(logs[1].emitter, address(callee));
    }

    function test_execute_revertsWholeAndNamesTheCallThatFailed() public {
        Call[] memory calls = new Call[](2);
        calls[0] = Call(PAYEE, 1 ether, 0, "");
        calls[1] = Call(vm.deployCode("Mocks.sol:Parrot", abi.encode(true, "no")), 0, 0, "");
        _refuses(wallet.execute(account, 0, NEVER, calls), abi.encodeWithSelector(IAccount.CallFailed.selector, 1, "no"));
        vm.assertEq(PAYEE.balance, 0);
    }

    function test_execute_ofNoCallsCancelsATransferWithTheSameNonce() public {
        bytes memory payment = wallet.transfer(account, 0, PAYEE, 1);
        _runs(wallet.execute(account, 0, NEVER, new Call[](0)));
        _refuses(payment, abi.encodeWithSelector(IAccount.WrongNonce.selector, 0, 1));
    }

    function test_execute_runsUntilItsDeadlineAndNoLater() public {
        _mine(1, 1000);
        Call[] memory none;
        _refuses(wallet.execute(account, 0, 999, none), abi.encodeWithSelector(IAccount.Expired.selector, 999));
        _runs(wallet.execute(account, 0, 1000, none));
    }

    function test_execute_revertsWhenAnySignedFieldIsAltered() public {
        Authorization memory auth = wallet.sign(wallet.batchHash(account, 0, NEVER, _one(PAYEE, 1, 2, "3")));
        for (uint256 field; field < 6; ++field) {
            Call[] memory calls = _one(PAYEE, 1, 2, "3");
            if (field == 0) calls[0].to = STRANGER;
            if (field == 1) calls[0].value = 0;
            if (field == 2) calls[0].gas = 0;
            if (field == 3) calls[0].data = "";
            if (field == 4) calls = new Call[](0);
            bytes memory altered = abi.encodeCall(IAccount.execute, (0, field == 5 ? NEVER - 1 : NEVER, calls, auth));
            _refuses(altered, IAccount.InvalidEcdsaSignature.selector);
        }
    }

    function test_execute_revertsOnACallToTheAccountItself() public {
        bytes memory operation = wallet.execute(account, 0, NEVER, _one(account, 0, 0, abi.encodeCall(IAccount.state, ())));
        _refuses(operation, IAccount.CallToSelf.selector);
    }

    function test_execute_revertsWhenTheSubmitterStarvesACall() public {
        bytes memory operation = wallet.execute(account, 0, NEVER, _one(address(callee), 0, 1_000_000, ""));
        (, bytes memory reason) = account.call{gas: 900_000}(operation);
        vm.assertEq(reason, abi.encodeWithSelector(IAccount.NotEnoughGas.selector, 0));
    }

    /// Raises the gas until the batch runs, so the callee is seen at the least that the account lets through.
    function test_execute_givesACallItsSignedGasAtTheLowestLimitThatPasses(uint24 extra) public {
        uint256 minimum = 100_000 + uint256(extra);
        bytes memory operation = wallet.execute(account, 0, NEVER, _one(address(callee), 1, minimum, ""));
        bool success;
        for (uint256 gas = minimum; !success; gas += 4000) {
            (success,) = account.call{gas: gas}(operation);
            vm.assertTrue(gas < 2 * minimum + 300_000);
        }
        vm.assertTrue(callee.gasGiven() >= minimum);
    }

    function test_operations_doNotNest() public {
        for (uint256 nonce; nonce < 6; ++nonce) {
            callee.arm(account, _operation(nonce % 3, nonce + 1));
            _runs(_operation(nonce / 3, nonce));
            vm.assertEq(callee.answer(), REENTERED);
        }
    }

    function test_execute_cannotReachTheAccountThroughTheFactory() public {
        bytes memory inner = abi.encodeCall(IFactory.createAndCall, (wallet.keys(), wallet.publicKey(), _operation(0, 1)));
        bytes memory outer = wallet.execute(account, 0, NEVER, _one(address(factory), 0, 0, inner));
        _refuses(outer, abi.encodeWithSelector(IAccount.CallFailed.selector, 0, REENTERED));
    }

    function _operation(uint256 kind, uint256 nonce) private view returns (bytes memory) {
        if (kind == 0) return wallet.transfer(account, nonce, address(callee), 1);
        if (kind == 1) return wallet.execute(account, nonce, NEVER, _one(address(callee), 1, 0, ""));
        return wallet.changeKeys(account, nonce, NEVER, wallet);
    }
}
