// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vm} from "../../../v1/test/Vm.sol";
import {IAccountV2 as A} from "../../src/IAccountV2.sol";
import {Call, OwnerKind, RecoveryTerms, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, DELAY, PAYER, STRANGER} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, ACTIONS, Draft, isExpress, OPERATIONS, Signed} from "../support/IWalletV2.sol";

contract TermsTest is AccountV2Test {
    function setUp() public {
        _open(OwnerKind.Key);
    }

    function test_everyAction_takesOnlyTheCurrentCounterAndEpoch() public {
        _runs(_draft(Action.StartRecovery));
        for (uint256 i; i < ACTIONS; ++i) {
            Draft memory d = _draft(Action(i));
            d.terms.counter = 0;
            _refuses(d, A.WrongCounter.selector, abi.encode(0, 1));
            d.terms.counter = 2;
            _refuses(d, A.WrongCounter.selector, abi.encode(2, 1));
            (d.terms.counter, d.terms.epoch) = (1, 1);
            _refuses(d, A.WrongEpoch.selector, abi.encode(1, 0));
        }
    }

    function test_everyAction_runsUntilItsDeadlineAndOnlyOnce() public {
        for (uint256 i; i < ACTIONS; ++i) {
            _open(OwnerKind.Key);
            Draft memory d = _draft(Action(i));
            d.terms.deadline = 2_000_000_000;
            vm.warp(2_000_000_001);
            _refuses(d, A.Expired.selector, abi.encode(2_000_000_000));
            vm.warp(2_000_000_000);
            _runs(d);
            _refuses(d, A.WrongCounter.selector, abi.encode(d.terms.counter, d.terms.counter + 1));
        }
    }

    function test_everyAction_isValidOnOneChainAndForOneAccount() public {
        address first = account;
        _create(wallet, RecoveryTerms(rescuer.keysHash(), DELAY + 1));
        _runs(_slotChange(SlotChange.Register, 0));
        for (uint256 i; i < ACTIONS; ++i) {
            Draft memory d = _draft(Action(i));
            _refusesOwner(d, _signer(d).request(first, d));
            bytes memory request = _request(d);
            vm.chainId(1);
            _refusesOwner(d, request);
            vm.chainId(31337);
        }
    }

    function test_everyAction_isVoidInALaterEpochOfTheSameKeys() public {
        Draft memory same = _draft(Action.ChangeKeys);
        same.next = wallet;
        _runs(same);
        _runs(_slotChange(SlotChange.Register, 0));
        for (uint256 i; i < ACTIONS; ++i) {
            Draft memory d = _draft(Action(i));
            d.terms.epoch = 0;
            _refuses(d, A.WrongEpoch.selector, abi.encode(0, 1));
            Signed memory signed = _signer(d).sign(account, d);
            d.terms.epoch = 1;
            _refusesOwner(d, wallet.encode(d, signed));
        }
    }

    function test_everyOperation_signsEachOfItsTerms() public {
        for (uint256 i; i < OPERATIONS * 8; ++i) {
            Draft memory d = _draft(Action(i / 8));
            uint256 field = i % 8;
            if (field > 4 && isExpress(d.action)) continue;
            if (field == 0) d.terms.counter = 9;
            if (field == 1) d.terms.deadline = 9;
            if (field == 2) d.terms.gas = 9;
            if (field == 3) d.terms.repayment = 9;
            if (field == 4) d.terms.payer = PAYER;
            if (field == 5) d.terms.change = SlotChange.Close;
            if (field == 6) d.terms.slot = 1;
            if (field == 7) d.terms.deviceKeyHash = "9";
            Signed memory signed = wallet.sign(account, d);
            _refusesOwner(d, wallet.encode(_draft(d.action), signed));
        }
    }

    function test_everyAction_signsEachOfItsOwnFields() public {
        for (uint256 i; i < 4 * 4; ++i) {
            Draft memory d = _draft(Action(i / 4));
            if (i % 4 == 0) (d.receiver, d.calls[0].to) = (STRANGER, STRANGER);
            if (i % 4 == 1) (d.amount, d.calls[0].value) = (2, 2);
            if (i % 4 == 2) (d.message, d.calls[0].data) = ("a", "a");
            if (i % 4 == 3) (d.terms.gas, d.calls[0].gas) = (i < 8 ? 1 : 0, 1);
            _refusesOwner(d, wallet.encode(d, wallet.sign(account, _draft(d.action))));
        }
        for (uint256 i = 5 * 2; i < ACTIONS * 2; ++i) {
            Draft memory d = _draft(Action(i / 2));
            Signed memory signed = _signer(d).sign(account, d);
            d.recovery = i % 2 == 0 ? RecoveryTerms("other", DELAY) : RecoveryTerms(d.recovery.keysHash, 7 days);
            _refusesOwner(d, wallet.encode(d, signed));
        }
    }

    function test_signatures_ofOneActionServeNoOther() public {
        for (uint256 i; i < OPERATIONS * OPERATIONS; ++i) {
            (Draft memory signedFor, Draft memory d) = (_draft(Action(i / OPERATIONS)), _draft(Action(i % OPERATIONS)));
            Signed memory signed = wallet.sign(account, d);
            Signed memory other = wallet.sign(account, signedFor);
            // A batch has the same hash in both forms.
            if (signed.hash == other.hash) {
                vm.assertTrue(d.action == signedFor.action || uint8(d.action) * uint8(signedFor.action) == 6);
                continue;
            }
            signed.auth.ownerSignature = other.auth.ownerSignature;
            _refusesOwner(d, wallet.encode(d, signed));
        }
    }

    function testFuzz_express_readsEveryBitOfItsTerms(uint40 deadline, uint32 gas, uint96 repayment, bytes32 seed)
        public
    {
        Draft memory d = _draft(Action.TransferExpress);
        (d.terms.deadline, d.terms.gas, d.terms.repayment) = (deadline | 1, gas, repayment);
        d.terms.payer = address(bytes20(keccak256(abi.encode(seed))));
        vm.deal(account, 2 ** 97);
        _runs(d);
        vm.assertEq(d.terms.payer.balance, repayment);
    }

    function test_cancellation_voidsUpTo255CountersAhead() public {
        for (uint256 i = 2; i < 4; ++i) {
            Draft memory voided = _draft(Action.Transfer);
            Draft memory d = _draft(Action(i));
            uint48 first = d.terms.counter;
            (d.calls, d.terms.counter) = (new Call[](0), first + 256);
            _refuses(d, A.WrongCounter.selector, abi.encode(first + 256, first));
            d.terms.counter = first + 255;
            _assertLog(_runs(d)[0], abi.encode(A.CountersVoided.selector), abi.encode(first, first + 255));
            _refuses(d, A.WrongCounter.selector, abi.encode(first + 255, first + 256));
            voided.terms.counter = first + 7;
            _refuses(voided, A.WrongCounter.selector, abi.encode(first + 7, first + 256));
        }
    }

    function test_cancellation_ofTheCurrentCounterVoidsNoOther() public {
        Vm.Log[] memory logs = _runs(_slotChange(SlotChange.None, 0));
        vm.assertEq(logs.length, 1);
        vm.assertEq(_state().counter, 2);
    }

    function test_changeToASlot_isNoCancellation() public {
        Draft memory d = _slotChange(SlotChange.Revoke, 0);
        d.terms.counter = 2;
        _refuses(d, A.WrongCounter.selector, abi.encode(2, 1));
    }

    /// Express learns the owner from its signature, so there a wrong one shows as a device that is not registered.
    function _refusesOwner(Draft memory d, bytes memory request) private {
        if (isExpress(d.action)) _refuses(account, request, A.UnknownDevice.selector, abi.encode(0));
        else _refuses(request, A.InvalidOwnerSignature.selector);
    }
}
