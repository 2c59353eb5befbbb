// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccount, Proof} from "../../src/IAccount.sol";
import {Authorization} from "../../src/Keys.sol";
import {AccountTest, FUNDS, PAYEE} from "../support/AccountTest.sol";
import {Kind} from "../support/IWallet.sol";
import {Callee} from "../support/Mocks.sol";
import {Vm, vm} from "../Vm.sol";

contract TransferTest is AccountTest {
    function test_transfer_paysExactlyAndAnchorsOnlyForAnchoredKeys(uint8 any, uint256 amount, string calldata message)
        public
    {
        Kind kind = _kind(any);
        _open(kind);
        amount %= FUNDS + 1;
        Authorization memory auth = wallet.sign(wallet.transferHash(account, 0, PAYEE, amount, message));
        _runs(abi.encodeCall(IAccount.transfer, (0, PAYEE, amount, message, auth)));
        vm.assertEq(PAYEE.balance, amount);
        vm.assertEq(account.balance, FUNDS - amount);
        vm.assertEq(_nonce(), 1);
        bool anchored = kind == Kind.AnchoredHybrid || kind == Kind.AnchoredSingle;
        vm.assertEq(IAccount(account).anchors(0), anchored ? keccak256(auth.pqSignature) : bytes32(0));
    }

    function test_transferHash_ofTheTestWalletIsTheDocumentedOne() public {
        address sender = 0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266;
        address receiver = 0x70997970C51812dc3A010C7d01b50e0d17dc79C8;
        vm.assertEq(
            _wallet(Kind.EnforcedHybrid).transferHash(sender, 0, receiver, 5 ether, "rent"),
            0xcc5381035fd339959bb2639d643e716b2dc721836a5a37e70d1436817172cd75
        );
    }

    function test_transfer_emitsAllThatAVerifierNeeds() public {
        uint96 created = _mine(10, 100);
        _open(Kind.AnchoredHybrid);
        uint96 previous = _mine(20, 200);
        _runs(wallet.transfer(account, 0, PAYEE, 1));
        _mine(30, 300);
        bytes32 hash = wallet.transferHash(account, 1, PAYEE, 2, "");
        Authorization memory auth = wallet.sign(hash);
        vm.recordLogs();
        _runs(wallet.transfer(account, 1, PAYEE, 2));

        Vm.Log memory log = vm.getRecordedLogs()[0];
        bytes32 keysHash = wallet.keysHash();
        Proof memory proof = Proof(keysHash, keysHash, created, previous, hash, auth.ecdsaSignature, auth.pqSignature);
        vm.assertEq(abi.encodePacked(log.topics), abi.encode(IAccount.Transferred.selector, 1, PAYEE));
        vm.assertEq(log.data, abi.encode(2, "", proof));
        vm.assertEq(IAccount(account).anchors(1), keccak256(auth.pqSignature));
    }

    function test_transfer_advancesTheNonceAndEmitsBeforeItPays() public {
        _open(Kind.EnforcedHybrid);
        Callee callee = Callee(payable(vm.deployCode("Mocks.sol:Callee")));
        callee.arm(account, abi.encodeCall(IAccount.state, ()));
        vm.recordLogs();
        _runs(wallet.transfer(account, 0, address(callee), 1));
        (,, uint256 nonceSeen) = abi.decode(callee.answer(), (bytes32, bytes32, uint256));
        vm.assertEq(nonceSeen, 1);
        vm.assertEq(vm.getRecordedLogs()[0].emitter, account);
    }

    function test_transfer_revertsWhenAnySignedFieldIsAltered() public {
        _open(Kind.EnforcedSingle);
        Authorization memory auth = wallet.sign(_paymentHash());
        for (uint256 field; field < 3; ++field) {
            address receiver = field == 0 ? address(this) : PAYEE;
            bytes memory altered =
                abi.encodeCall(IAccount.transfer, (0, receiver, field == 1 ? 2 ether : 1 ether, field == 2 ? "x" : "", auth));
            _refuses(altered, IAccount.InvalidPostQuantumSignature.selector);
        }
    }

    function test_transfer_revertsWholeWhenTheReceiverRefuses() public {
        _open(Kind.AnchoredHybrid);
        address refuser = vm.deployCode("Mocks.sol:Parrot", abi.encode(true, "no"));
        _refuses(wallet.transfer(account, 0, refuser, 1), abi.encodeWithSelector(IAccount.CallFailed.selector, 0, "no"));
        vm.assertEq(_nonce(), 0);
    }

    function test_transfer_staysExecutableAfterFailingForLackOfFunds() public {
        _open(Kind.Classical);
        bytes memory operation = wallet.transfer(account, 0, PAYEE, FUNDS + 1);
        _refuses(operation, abi.encodeWithSelector(IAccount.CallFailed.selector, 0, ""));
        vm.deal(account, FUNDS + 1);
        _mine(type(uint32).max, type(uint40).max);
        _runs(operation);
    }

    function test_transfer_revertsWhenSentToTheAccountItself() public {
        _open(Kind.Classical);
        _refuses(wallet.transfer(account, 0, account, 1), IAccount.CallToSelf.selector);
    }
}
