// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1155} from "@openzeppelin/contracts/token/ERC1155/IERC1155.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {Authorization, OwnerKind} from "../../src/Types.sol";
import {AccountV2Test, FUNDS, PAYEE, STRANGER} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, Draft, IWalletV2} from "../support/IWalletV2.sol";

/// What other contracts ask of an account: to take ETH and tokens, and whether it has signed a message.
contract CallbacksTest is AccountV2Test {
    bytes private constant TEXT = "I agree";

    function setUp() public {
        _open(OwnerKind.Key);
    }

    function test_eth_isTakenWith2300GasAndLogged() public {
        vm.recordLogs();
        // With a value, a call adds the stipend of 2,300 to the gas that it names.
        (bool success,) = account.call{value: 5, gas: 0}("");
        vm.assertTrue(success && account.balance == FUNDS + 5);
        _assertLog(vm.getRecordedLogs()[0], abi.encode(keccak256("Received(address,uint256)"), this), abi.encode(5));
        vm.assertEq(_runs(account, "").length, 1);
    }

    function test_ethWithData_isAPaymentAndRunsNothing() public {
        (bool success,) = account.call{value: 5}(_request(_draft(Action.Transfer)));
        vm.assertTrue(success && account.balance == FUNDS + 5 && _state().counter == 1);
    }

    function test_erc20AndErc223_areHeldAndSpent() public {
        string[3] memory artifacts = ["Tokens.sol:Coin", "MocksV2.sol:Token223", "MocksV2.sol:DraftToken223"];
        for (uint256 i; i < 3; ++i) {
            IERC20 token = IERC20(vm.deployCode(artifacts[i]));
            vm.assertTrue(token.transfer(account, 10));
            _spend(address(token), abi.encodeCall(IERC20.transfer, (PAYEE, 4)));
            vm.assertTrue(token.balanceOf(PAYEE) == 4 && token.balanceOf(account) == 6);
        }
    }

    function test_erc721_isAcceptedBySafeTransferAndSpent() public {
        IERC721 deed = IERC721(vm.deployCode("Tokens.sol:Deed"));
        deed.safeTransferFrom(address(this), account, 7);
        // The token calls the account back in the middle of its own operation.
        _spend(address(deed), abi.encodeWithSignature("safeTransferFrom(address,address,uint256)", account, account, 7));
        _spend(address(deed), abi.encodeCall(IERC721.transferFrom, (account, PAYEE, 7)));
        vm.assertEq(deed.ownerOf(7), PAYEE);
    }

    function test_erc1155_isAcceptedSinglyAndInBatchesAndSpent() public {
        IERC1155 ticket = IERC1155(vm.deployCode("Tokens.sol:Ticket"));
        uint256[] memory twos = new uint256[](1);
        twos[0] = 2;
        ticket.safeTransferFrom(address(this), account, 2, 3, "");
        ticket.safeBatchTransferFrom(address(this), account, twos, twos, "");
        _spend(address(ticket), abi.encodeCall(IERC1155.safeTransferFrom, (account, PAYEE, 2, 5, "")));
        vm.assertEq(ticket.balanceOf(PAYEE, 2), 5);
    }

    function test_supportsInterface_namesErc165Erc1271AndBothReceivers() public view {
        bytes4[5] memory ids = [bytes4(0x01ffc9a7), 0x1626ba7e, 0x150b7a02, 0x4e2312e0, 0xffffffff];
        for (uint256 i; i < ids.length; ++i) {
            vm.assertTrue(IERC721(account).supportsInterface(ids[i]) == (i < 4));
        }
    }

    function test_message_isValidUnderBothHalvesOfEveryKindOfKeys() public {
        for (uint256 kind; kind < 3; ++kind) {
            _create(_wallet(OwnerKind(kind)), _rescue());
            _assertAnswer(_message(wallet, 0), true);
            Authorization memory other = _message(_wallet(OwnerKind(kind)), 0);
            _assertAnswer(other, false);
            for (uint256 fault; fault < 3; ++fault) {
                Authorization memory auth = _message(wallet, 0);
                if (fault == 0) auth.ownerSignature = other.ownerSignature;
                else auth.pqSignature = other.pqSignature;
                if (fault == 2) auth.verifierKey = other.verifierKey;
                _assertAnswer(auth, false);
            }
        }
    }

    function test_message_isBoundToItsHashAccountChainAndEpoch() public {
        _assertAnswer(wallet.signHash(keccak256(TEXT)), false);
        _assertAnswer(wallet.signMessage(account, "other", 0), false);
        _assertAnswer(wallet.signMessage(STRANGER, keccak256(TEXT), 0), false);
        _assertAnswer(_message(rescuer, 0), false);
        Authorization memory auth = _message(wallet, 0);
        vm.chainId(1);
        _assertAnswer(auth, false);
        vm.chainId(31337);
        _runs(_draft(Action.Transfer));
        _assertAnswer(auth, true);

        heir = wallet;
        _runs(_draft(Action.ChangeKeys));
        _assertAnswer(auth, false);
        _assertAnswer(_message(wallet, 1), true);
    }

    function testFuzz_message_isNeverValidUnderJunkOrWithAStrayOffset(bytes memory junk, uint256 offset) public view {
        vm.assume(offset != 32);
        bytes memory stray = abi.encode(_message(wallet, 0));
        assembly ("memory-safe") {
            mstore(add(stray, 32), offset)
        }
        vm.assertTrue(_ask(false, junk) != 0x1626ba7e && _ask(true, junk) != 0x20c13b0b);
        vm.assertTrue(_ask(false, stray) != 0x1626ba7e && _ask(true, stray) != 0x20c13b0b);
    }

    /// `Ticket` mints to its deployer.
    function onERC1155Received(address, address, uint256, uint256, bytes calldata) external pure returns (bytes4) {
        return this.onERC1155Received.selector;
    }

    function _spend(address token, bytes memory data) private {
        Draft memory d = _draft(Action.BatchExpress);
        d.calls = _one(token, 0, 0, data);
        _runs(d);
    }

    function _message(IWalletV2 signer, uint24 epoch) private view returns (Authorization memory) {
        return signer.signMessage(account, keccak256(TEXT), epoch);
    }

    function _assertAnswer(Authorization memory auth, bool valid) private view {
        vm.assertEq(_ask(false, abi.encode(auth)), valid ? bytes4(0x1626ba7e) : bytes4(0xffffffff));
        vm.assertEq(_ask(true, abi.encode(auth)), valid ? bytes4(0x20c13b0b) : bytes4(0xffffffff));
    }

    /// Zero for a revert.
    function _ask(bool olderForm, bytes memory signature) private view returns (bytes4) {
        (bool success, bytes memory answer) = account.staticcall(
            olderForm
                ? abi.encodeWithSignature("isValidSignature(bytes,bytes)", TEXT, signature)
                : abi.encodeWithSignature("isValidSignature(bytes32,bytes)", keccak256(TEXT), signature)
        );
        return success ? abi.decode(answer, (bytes4)) : bytes4(0);
    }
}
