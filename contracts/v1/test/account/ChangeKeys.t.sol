// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccount} from "../../src/IAccount.sol";
import {Authorization, KeysLib} from "../../src/Keys.sol";
import {AccountTest, NEVER, PAYEE} from "../support/AccountTest.sol";
import {IWallet, Kind} from "../support/IWallet.sol";
import {vm} from "../Vm.sol";

contract ChangeKeysTest is AccountTest {
    IWallet private next;

    function setUp() public {
        _open(Kind.EnforcedHybrid);
        next = _wallet(Kind.EnforcedSingle);
    }

    function test_changeKeys_handsTheAccountFromAnyKindToAnyOther() public {
        for (uint256 path; path < 25; ++path) {
            _open(_kind(path / 5));
            IWallet old = wallet;
            next = _wallet(_kind(path));
            _runs(old.changeKeys(account, 0, NEVER, next));
            bytes memory reason = abi.encodeWithSelector(IAccount.KeysNotInForce.selector, old.keysHash());
            _refuses(old.transfer(account, 1, PAYEE, 1), reason);
            wallet = next;
            _runs(next.transfer(account, 1, PAYEE, 1));
        }
        vm.assertEq(PAYEE.balance, 25);
    }

    function test_changeKeys_keepsTheFirstKeysHashAndMarksItsBlock() public {
        uint96 mark = _mine(50, 500);
        vm.recordLogs();
        _runs(wallet.changeKeys(account, 0, NEVER, next));
        vm.assertEq(vm.getRecordedLogs()[0].topics[0], IAccount.KeysChanged.selector);
        (, bytes memory state) = account.staticcall(abi.encodeCall(IAccount.state, ()));
        vm.assertEq(state, abi.encode(wallet.keysHash(), next.keysHash(), 1, mark, mark));
    }

    function test_changeKeys_isNotUndoneByCreatingTheAccountAgain() public {
        _runs(wallet.changeKeys(account, 0, NEVER, next));
        _open(wallet);
        vm.assertEq(_keysHash(), next.keysHash());
    }

    function test_changeKeys_backToTheFirstKeysRevivesNoOldOperation() public {
        bytes memory away = wallet.changeKeys(account, 0, NEVER, next);
        _runs(away);
        _runs(next.changeKeys(account, 1, NEVER, wallet));
        vm.assertEq(_keysHash(), wallet.keysHash());
        _refuses(away, abi.encodeWithSelector(IAccount.WrongNonce.selector, 0, 2));
    }

    function test_changeKeys_runsUntilItsDeadlineAndNoLater() public {
        _mine(1, 1000);
        _refuses(wallet.changeKeys(account, 0, 999, next), abi.encodeWithSelector(IAccount.Expired.selector, 999));
        _runs(wallet.changeKeys(account, 0, 1000, next));
    }

    function test_changeKeys_revertsWhenOnlyTheNewKeysSign() public {
        bytes memory reason = abi.encodeWithSelector(IAccount.KeysNotInForce.selector, next.keysHash());
        _refuses(next.changeKeys(account, 0, NEVER, next), reason);
    }

    function test_changeKeys_revertsWhenTheNewKeysOrTheDeadlineAreNotTheSignedOnes() public {
        Authorization memory auth = wallet.sign(_hash());
        bytes memory later =
            abi.encodeCall(IAccount.changeKeys, (0, NEVER - 1, next.publicKey(), next.signAsNext(_hash()), auth));
        _refuses(later, IAccount.InvalidEcdsaSignature.selector);
        bytes32 signedHash = _hash();
        next = _wallet(Kind.Classical);
        _refuses(_change(next.signAsNext(signedHash), auth), IAccount.InvalidEcdsaSignature.selector);
    }

    function test_changeKeys_revertsWithoutTheNewOwnersSignatureEvenInSingleMode() public {
        _refuses(_change(next.sign(_hash()), wallet.sign(_hash())), IAccount.InvalidEcdsaSignature.selector);
    }

    function test_changeKeys_revertsWhenTheNewVerifierRefuses() public {
        next = _wallet(Kind.EnforcedHybrid, 1, 2, vm.deployCode("Mocks.sol:Parrot", abi.encode(false, new bytes(32))));
        _refuses(wallet.changeKeys(account, 0, NEVER, next), IAccount.InvalidPostQuantumSignature.selector);
    }

    function test_changeKeys_revertsWhenTheNewVerifierIsTheIdentityPrecompile() public {
        next = _wallet(Kind.EnforcedHybrid, 1, 2, address(4));
        bytes memory reason = abi.encodeWithSelector(IAccount.VerifierHasNoCode.selector, address(4));
        _refuses(wallet.changeKeys(account, 0, NEVER, next), reason);
    }

    function test_changeKeys_revertsWhenTheNewVerifierKeyIsNotTheCommittedOne() public {
        Authorization memory signed = next.signAsNext(_hash());
        (signed.verifierKey, signed.pqSignature) = (new bytes(20), new bytes(65));
        _refuses(_change(signed, wallet.sign(_hash())), IAccount.UncommittedVerifierKey.selector);
    }

    function test_changeKeys_revertsWhenTheSubmitterSwapsThePublishedKey() public {
        bytes memory swapped =
            abi.encodeCall(IAccount.changeKeys, (0, NEVER, "another key", next.signAsNext(_hash()), wallet.sign(_hash())));
        _refuses(swapped, KeysLib.MalformedKeys.selector);
    }

    function test_changeKeys_ofAnchoredKeysIsForTheOldOwnerToSubmitAndLeavesAnAnchor() public {
        _open(Kind.AnchoredHybrid);
        bytes memory operation = wallet.changeKeys(account, 0, NEVER, next);
        _refuses(next.owner(), account, operation, abi.encodeWithSelector(IAccount.NotOwner.selector, next.owner()));
        _runs(operation);
        vm.assertEq(IAccount(account).anchors(0), keccak256(wallet.sign(_hash()).pqSignature));
    }

    function _hash() private view returns (bytes32) {
        return wallet.keyChangeHash(account, 0, NEVER, next.keys());
    }

    function _change(Authorization memory byNext, Authorization memory auth) private view returns (bytes memory) {
        return abi.encodeCall(IAccount.changeKeys, (0, NEVER, next.publicKey(), byNext, auth));
    }
}
