// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vm} from "../../../v1/test/Vm.sol";
import {IAccountV2 as A} from "../../src/IAccountV2.sol";
import {OwnerKind, RecoveryTerms, Replaced, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, DELAY, FUNDS, IFactoryV2, NEVER, State} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, ACTIONS, Draft, OPERATIONS, Signed} from "../support/IWalletV2.sol";

/// The two ways in which root keys are replaced: a key change and a recovery.
contract NewKeysTest is AccountV2Test {
    RecoveryTerms private none;

    function setUp() public {
        _open(OwnerKind.Key);
    }

    function test_changeKeys_handsTheAccountOverAndEmptiesEverySlot() public {
        _runs(_slotChange(SlotChange.Register, 7));
        for (uint256 i = 1; i < 4; ++i) {
            heir = _wallet(OwnerKind(i % 3));
            State memory before = _state();
            uint64 mark = _mine(100 + i, 5000 + i);
            Draft memory d = _draft(Action.ChangeKeys);
            Signed memory s = wallet.sign(account, d);
            bytes memory proof =
                abi.encodePacked(before.origin, s.hash, before.lastMark, before.keysMark, wallet.pack(d, s));
            bytes memory data =
                abi.encode(s.next.keys, s.next.publicKey, s.next.ownerSignature, s.next.pqSignature, proof);
            _assertLog(_runs(d)[0], abi.encode(A.KeysChanged.selector, before.counter), data);
            vm.assertEq(abi.encode(_state().recovery), abi.encode(_rescue()));
            _assertHeirRules(i, mark);
        }
    }

    function test_newKeys_mustSignWithBothHalvesAndShowTheirPublicKey() public {
        for (uint256 i = 4; i < ACTIONS; i += 2) {
            Draft memory d = _draft(Action(i));
            bytes4[4] memory errors = [
                A.InvalidOwnerSignature.selector,
                A.InvalidPostQuantumSignature.selector,
                A.MalformedKeys.selector,
                A.InvalidOwnerSignature.selector
            ];
            for (uint256 fault; fault < 4; ++fault) {
                Signed memory signed = _signer(d).sign(account, d);
                if (fault == 0) signed.next.ownerSignature = signed.auth.ownerSignature;
                if (fault == 1) signed.next.pqSignature = signed.auth.pqSignature;
                if (fault == 2) signed.next.publicKey = "other";
                if (fault == 3) signed.next = _wallet(OwnerKind.Key).signHash(signed.hash);
                _refuses(wallet.encode(d, signed), errors[fault]);
            }
        }
    }

    function test_outsideOwner_neverComesOrStaysWithoutRecoveryKeys() public {
        for (uint256 kind = 1; kind < 3; ++kind) {
            heir = _wallet(OwnerKind(kind));
            _open(OwnerKind(kind));
            for (uint256 i = 5; i < ACTIONS; ++i) {
                Draft memory d = _draft(Action(i));
                d.recovery = none;
                _refuses(d, A.RecoveryRequired.selector);
            }
            _create(_wallet(OwnerKind.Key), none);
            _refuses(_draft(Action.ChangeKeys), A.RecoveryRequired.selector);
        }
    }

    function test_closedExpress_staysClosedUnderNewKeys() public {
        _runs(_slotChange(SlotChange.Close, 0));
        _runs(_draft(Action.ChangeKeys));
        vm.assertTrue(_state().closed);
    }

    function test_recoveryTerms_haveKeysAndAWeekOrNeither() public {
        for (uint256 i = 5; i < ACTIONS; ++i) {
            Draft memory d = _draft(Action(i));
            d.recovery.delay = 7 days - 1;
            _refuses(d, A.MalformedRecoveryTerms.selector);
            d.recovery = RecoveryTerms(0, 7 days);
            _refuses(d, A.MalformedRecoveryTerms.selector);
            d.recovery.keysHash = rescuer.keysHash();
            _runs(d);
        }
        vm.assertEq(_state().readyAt, block.timestamp + 7 days);
    }

    function test_changeRecovery_replacesOrRemovesTheRecoveryKeys() public {
        State memory before = _state();
        Draft memory d = _draft(Action.ChangeRecovery);
        d.recovery.keysHash = heir.keysHash();
        Signed memory s = wallet.sign(account, d);
        bytes memory proof =
            abi.encodePacked(before.origin, s.hash, before.lastMark, before.keysMark, wallet.pack(d, s));
        _assertLog(_runs(d)[0], abi.encode(A.RecoveryChanged.selector, 1), abi.encode(d.recovery, proof));
        _refuses(_draft(Action.StartRecovery), A.NotRecoveryKeys.selector, abi.encode(rescuer.keysHash()));
        rescuer = heir;
        _runs(_draft(Action.StartRecovery));

        (d.terms.counter, d.recovery) = (2, none);
        _runs(d);
        _refuses(_draft(Action.StartRecovery), A.NotRecoveryKeys.selector, abi.encode(rescuer.keysHash()));
    }

    function test_recovery_handsTheAccountOverAfterTheDelayInForce() public {
        for (uint256 i = 1; i < 4; ++i) {
            heir = _wallet(OwnerKind(i % 3));
            State memory before = _state();
            uint64 mark = _mine(100 + i, i * 365 days);
            Draft memory d = _draft(Action.StartRecovery);
            d.recovery.delay = DELAY + uint32(i);
            _runs(d);
            uint256 readyAt = i * 365 days + before.recovery.delay;
            vm.assertTrue(_state().readyAt == readyAt && _state().pendingKeysHash == heir.keysHash());

            _mine(200 + i, readyAt - 1);
            _refuses(account, _finish(), A.RecoveryNotReady.selector, abi.encode(readyAt));
            vm.assertEq(_state().keysHash, wallet.keysHash());
            vm.warp(readyAt);
            _assertLog(
                _runs(account, _finish())[0], abi.encode(A.RecoveryFinished.selector), abi.encode(heir.keysHash(), i)
            );
            _refuses(_finish(), A.NoRecoveryPending.selector);
            State memory state = _state();
            vm.assertTrue(state.counter == before.counter && state.lastMark == before.lastMark && state.starts == i);
            vm.assertEq(abi.encode(state.recovery, state.readyAt, state.pendingKeysHash), abi.encode(d.recovery, 0, 0));
            _assertHeirRules(i, mark);
        }
    }

    function test_startRecovery_logsAllThatWasSigned() public {
        Draft memory d = _draft(Action.StartRecovery);
        Signed memory s = rescuer.sign(account, d);
        Vm.Log[] memory logs = _runs(d);
        _assertLog(
            logs[0], abi.encode(A.KeysShown.selector), abi.encode(_state().origin, s.next.keys, s.next.publicKey)
        );
        bytes[4] memory all = [s.auth.ownerSignature, s.auth.pqSignature, s.next.ownerSignature, s.next.pqSignature];
        Replaced memory old = Replaced(wallet.keysHash(), _state().keysMark, 0);
        bytes memory data =
            abi.encode(0, NEVER, d.recovery, block.timestamp + DELAY, old, s.auth.keys, s.auth.publicKey, all);
        _assertLog(logs[1], abi.encode(A.RecoveryStarted.selector, 0), data);
    }

    function test_startRecovery_pointsToTheKeysThatItReplacesAndToTheLastChangeOfTerms() public {
        uint64 created = _mine(100, 5000);
        _create(_wallet(OwnerKind.Key), _rescue());
        _mine(101, 5001);
        _assertStartReplaces(Replaced(wallet.keysHash(), created, 0));

        uint64 shown = _mine(102, 5002);
        _runs(_draft(Action.Transfer));
        uint64 changed = _mine(103, 5003);
        _runs(_draft(Action.ChangeRecovery));
        uint64 started = _mine(104, 5004);
        _assertStartReplaces(Replaced(wallet.keysHash(), shown, changed));

        _mine(105, 5004 + DELAY);
        _runs(account, _finish());
        _assertStartReplaces(Replaced(heir.keysHash(), started, changed));
    }

    function test_startRecovery_needsTheRecoveryKeysAndTheirPublicKey() public {
        Draft memory d = _draft(Action.StartRecovery);
        _refuses(account, wallet.request(account, d), A.NotRecoveryKeys.selector, abi.encode(wallet.keysHash()));
        Signed memory signed = rescuer.sign(account, d);
        signed.auth.publicKey = "other";
        _refuses(wallet.encode(d, signed), A.MalformedKeys.selector);
    }

    function test_startRecovery_againReplacesThePendingOneAndRestartsTheClock() public {
        _runs(_draft(Action.StartRecovery));
        uint256 later = block.timestamp + DELAY;
        vm.warp(later);
        heir = _wallet(OwnerKind.Key);
        Draft memory d = _draft(Action.StartRecovery);
        d.recovery = none;
        _runs(d);
        _refuses(account, _finish(), A.RecoveryNotReady.selector, abi.encode(later + DELAY));
        vm.warp(later + DELAY);
        _runs(account, _finish());
        vm.assertEq(abi.encode(_state().keysHash, _state().recovery), abi.encode(heir.keysHash(), none));
    }

    function test_anyOperation_cancelsARecoveryForGood() public {
        for (uint256 i; i < OPERATIONS; ++i) {
            _open(OwnerKind.Key);
            // Signed before the start, which must not hold it up.
            bytes memory operation = _request(_draft(Action(i)));
            Draft memory start = _draft(Action.StartRecovery);
            _runs(start);
            vm.warp(block.timestamp + DELAY);
            _assertLog(_runs(account, operation)[0], abi.encode(A.RecoveryCancelled.selector), "");
            vm.assertTrue(_state().readyAt == 0 && _state().pendingKeysHash == 0);
            _refuses(_finish(), A.NoRecoveryPending.selector);
            _refuses(start, A.WrongCounter.selector, abi.encode(0, 1));
        }
    }

    function test_recovery_worksOnAChainWhereTheAccountWasNeverUsed() public {
        wallet = _wallet(OwnerKind.Passkey);
        Draft memory d = _draft(Action.StartRecovery);
        account = factory.addressOf(wallet.keysHash(), _rescue());
        vm.deal(account, FUNDS);
        uint64 mark = _mine(100, 5000);
        _runs(address(factory), abi.encodeCall(IFactoryV2.createAndCall, (wallet.keysHash(), _rescue(), _request(d))));
        vm.warp(5000 + DELAY);
        _runs(account, _finish());
        vm.assertEq(account.balance, FUNDS);
        _assertHeirRules(1, mark);
    }

    function _assertStartReplaces(Replaced memory expected) private {
        bytes memory data = _runs(_draft(Action.StartRecovery))[1].data;
        (, Replaced memory logged) = abi.decode(data, (uint256[5], Replaced));
        vm.assertEq(abi.encode(logged), abi.encode(expected));
    }

    /// It leaves the heir as the wallet, with a device.
    function _assertHeirRules(uint256 epoch, uint64 keysMark) private {
        State memory state = _state();
        vm.assertEq(
            abi.encode(state.keysHash, state.epoch, state.keysMark), abi.encode(heir.keysHash(), epoch, keysMark)
        );
        vm.assertEq(abi.encode(state.devices), new bytes(8 * 96));
        vm.assertEq(abi.encode(A(account).outsideOwner()), abi.encode(heir.outsideOwner()));
        _refuses(_draft(Action.Transfer), A.KeysNotInForce.selector, abi.encode(wallet.keysHash()));
        _refuses(_draft(Action.TransferExpress), A.UnknownDevice.selector, abi.encode(0));
        wallet = heir;
        vm.assertEq(_runs(_slotChange(SlotChange.Register, 0)).length, 1);
        bytes memory slot =
            abi.encode(account, epoch, heir.keys().ownerKind, heir.keys().owner, keccak256(heir.deviceKey(0)));
        vm.assertEq(_state().devices[0].commitment, bytes24(keccak256(slot)));
        _runs(_draft(Action.TransferExpress));
    }
}
