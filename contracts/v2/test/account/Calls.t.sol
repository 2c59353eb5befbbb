// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vm} from "../../../v1/test/Vm.sol";
import {IAccountV2 as A} from "../../src/IAccountV2.sol";
import {Call, OwnerKind, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, FUNDS, IFactoryV2, PAYEE, PAYER, STRANGER} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, ACTIONS, Draft, OPERATIONS, Signed} from "../support/IWalletV2.sol";

interface ICallee {
    function arm(address target, bytes calldata request) external;
    function gasGiven() external view returns (uint256);
    function answer() external view returns (bytes memory);
}

contract CallsTest is AccountV2Test {
    bytes4 private constant NESTED = bytes4(keccak256("ReentrancyGuardReentrantCall()"));

    ICallee private callee = ICallee(vm.deployCode("Mocks.sol:Callee"));
    address private intruder = vm.deployCode("MocksV2.sol:Intruder");

    function setUp() public {
        _open(OwnerKind.Key);
    }

    function test_payment_logsItsFieldsAndAProofThatPointsBack() public {
        _create(_wallet(OwnerKind.Key), _rescue());
        uint64 shown = _mine(2 ** 30 + 5, 2 ** 34 - 9);
        _runs(_slotChange(SlotChange.None, 0));
        uint64 registered = _mine(2 ** 30 + 6, 2 ** 34 - 8);
        _runs(_slotChange(SlotChange.Register, 0));
        uint64 previous = registered;
        for (uint256 i; i < 4; ++i) {
            uint64 mark = _mine(2 ** 30 + 7 + i, 2 ** 34 - 7 + i);
            Draft memory d = _draft(Action(i));
            (d.message, d.terms.gas, d.terms.repayment, d.terms.payer) = (unicode"rent ✓", 7, 8, PAYER);
            Signed memory signed = wallet.sign(account, d);
            bytes memory proof =
                abi.encodePacked(_state().origin, signed.hash, previous, i % 2 == 0 ? shown : registered);
            proof = bytes.concat(proof, wallet.pack(d, signed));
            Vm.Log[] memory logs = _runs(d);
            vm.assertEq(logs.length, 1);
            if (i < 2) {
                _assertLog(
                    logs[0], abi.encode(A.Transferred.selector, 2 + i, PAYEE), abi.encode(1 ether, d.message, proof)
                );
            } else {
                _assertLog(logs[0], abi.encode(A.BatchExecuted.selector, 2 + i), abi.encode(d.calls, proof));
            }
            vm.assertEq(_state().lastMark, previous = mark);
        }
        vm.assertEq(PAYEE.balance, 4 ether);
    }

    function test_batch_makesAllCallsOrNone() public {
        Draft memory d = _draft(Action.BatchExpress);
        d.calls = new Call[](2);
        (d.calls[0], d.calls[1]) = (Call(PAYEE, 60 ether, 0, ""), Call(PAYER, 50 ether, 0, "memo"));
        _refuses(d, A.CallFailed.selector, abi.encode(1, ""));
        vm.deal(account, 110 ether);
        _runs(d);
        vm.assertTrue(PAYEE.balance == 60 ether && PAYER.balance == 50 ether);
    }

    function test_failedCall_givesAtMost1024BytesOfItsReason() public {
        for (uint256 i; i < 4; ++i) {
            bytes memory reason = new bytes(i < 2 ? 33 : 5000);
            bytes memory kept = new bytes(i < 2 ? 33 : 1024);
            reason[kept.length - 1] = kept[kept.length - 1] = "!";
            address parrot = vm.deployCode("Mocks.sol:Parrot", abi.encode(true, reason));
            _refuses(_payment(Action(i), parrot, 0), A.CallFailed.selector, abi.encode(0, kept));
        }
    }

    function test_hugeAnswer_costsTheAccountNothing() public {
        // PUSH3 2^20, PUSH0, RETURN. Its memory costs 2.2 million gas, and a copy would cost the account as much again.
        vm.etch(PAYEE, hex"621000005ff3");
        (bool success,) = account.call{gas: 2_600_000}(_request(_draft(Action.Batch)));
        vm.assertTrue(success);
    }

    function test_account_neverCallsItself() public {
        for (uint256 i; i < OPERATIONS; ++i) {
            if (i < 4) _refuses(_payment(Action(i), account, 0), A.CallToSelf.selector);
            Draft memory d = _draft(Action(i));
            d.terms.payer = account;
            _refuses(d, A.CallToSelf.selector);
        }
    }

    function test_callee_getsItsLeastGasWhateverTheSubmitterGives() public {
        for (uint256 i; i < 4; ++i) {
            bytes memory request = _request(_payment(Action(i), address(callee), 5_000_000));
            (, bytes memory answer) = account.call{gas: 5_000_000}(request);
            vm.assertEq(answer, abi.encodeWithSelector(A.NotEnoughGas.selector, 0));
            _runWithLeastGas(request);
            vm.assertTrue(callee.gasGiven() >= 5_000_000);
        }
    }

    function test_receiverWithoutCode_needsNoGas() public {
        (bool success,) = account.call{gas: 300_000}(_request(_payment(Action.Transfer, PAYEE, 5_000_000)));
        vm.assertTrue(success);
    }

    function test_callee_canRunNothingInTheMiddleOfAnOperation() public {
        for (uint256 i; i < 2 * ACTIONS; ++i) {
            Draft memory inner = _draft(Action(i / 2));
            if (inner.action != Action.StartRecovery) ++inner.terms.counter;
            ++inner.leaf;
            bytes memory request = _request(inner);
            if (i % 2 == 0) {
                callee.arm(account, request);
            } else {
                callee.arm(
                    address(factory), abi.encodeCall(IFactoryV2.createAndCall, (wallet.keysHash(), _rescue(), request))
                );
            }
            _runs(_payment(Action(i % 4), address(callee), 0));
            vm.assertEq(callee.answer(), abi.encodePacked(NESTED));
        }
    }

    function test_repayment_goesToThePayerOrElseToTheSubmitter() public {
        for (uint256 i; i < 3 * OPERATIONS; ++i) {
            _open(OwnerKind.Key);
            Draft memory d = _draft(Action(i / 3));
            (d.terms.repayment, d.terms.payer) = (5, i % 3 == 0 ? PAYER : address(0));
            bytes memory request = _request(d);
            // A submitter's own suffix must not pass for the factory's.
            if (i % 3 < 2) {
                _runs(account, abi.encodePacked(request, PAYEE));
            } else {
                _runs(
                    address(factory), abi.encodeCall(IFactoryV2.createAndCall, (wallet.keysHash(), _rescue(), request))
                );
            }
            vm.assertEq(PAYER.balance, 5 * (i / 3 + 1));
            vm.assertEq(STRANGER.balance, 5 * (i - i / 3));
        }
    }

    function test_repayment_comesLastAndIsCutToTheBalance() public {
        for (uint256 i; i < 4; ++i) {
            uint256 left = i % 2 * 3;
            vm.deal(account, 1 ether + left);
            vm.deal(PAYER, 0);
            _assertLog(
                _runs(_repaying(Action(i), PAYER))[1], abi.encode(A.RepaymentShort.selector, 1 + i), abi.encode(left)
            );
            vm.assertTrue(PAYEE.balance == (i + 1) * 1 ether && PAYER.balance == left && account.balance == 0);
        }
    }

    function test_repayment_thatFailsUndoesNothing() public {
        // A revert, an endless loop, and a revert with a megabyte.
        bytes[3] memory codes = [bytes(hex"5f5ffd"), hex"5b5f56", hex"621000005ffd"];
        for (uint256 i; i < 3; ++i) {
            vm.etch(PAYER, codes[i]);
            bytes memory request = _request(_repaying(Action.Transfer, PAYER));
            vm.recordLogs();
            uint256 gas = gasleft();
            (bool success,) = account.call(request);
            vm.assertTrue(success && gas - gasleft() < 300_000);
            _assertLog(vm.getRecordedLogs()[1], abi.encode(A.RepaymentShort.selector, 1 + i), abi.encode(0));
            vm.assertEq(account.balance, FUNDS - (i + 1) * 1 ether);
        }
    }

    function test_repayment_ofZeroCallsNobody() public {
        Draft memory d = _draft(Action.Transfer);
        d.terms.payer = intruder;
        vm.assertEq(_runs(d).length, 1);
    }

    function test_payer_getsItsGasWhateverTheSubmitterGivesAndCanRunNothing() public {
        for (uint256 i; i < OPERATIONS; ++i) {
            _open(OwnerKind.Key);
            Vm.Log[] memory logs = _runWithLeastGas(_request(_repaying(Action(i), intruder)));
            vm.assertEq(logs[1].topics[0], NESTED);
            vm.assertTrue(uint256(logs[1].topics[1]) > 40_000);
            vm.assertEq(intruder.balance, 5 * (i + 1));
        }
    }

    function _repaying(Action action, address payer) private view returns (Draft memory d) {
        d = _draft(action);
        (d.terms.repayment, d.terms.payer) = (5, payer);
    }

    /// Searches as a node's estimate does.
    function _runWithLeastGas(bytes memory request) private returns (Vm.Log[] memory) {
        (uint256 low, uint256 high) = (0, 6_000_000);
        bool success;
        while (high - low > 200) {
            uint256 snapshot = vm.snapshotState();
            (success,) = account.call{gas: (low + high) / 2}(request);
            vm.revertToState(snapshot);
            if (success) high = (low + high) / 2;
            else low = (low + high) / 2;
        }
        vm.recordLogs();
        (success,) = account.call{gas: high}(request);
        vm.assertTrue(success);
        return vm.getRecordedLogs();
    }
}
