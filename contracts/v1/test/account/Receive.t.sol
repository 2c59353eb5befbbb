// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1155} from "@openzeppelin/contracts/token/ERC1155/IERC1155.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {IERC165} from "@openzeppelin/contracts/utils/introspection/IERC165.sol";
import {AccountTest, FUNDS, NEVER, PAYEE} from "../support/AccountTest.sol";
import {Kind} from "../support/IWallet.sol";
import {Vm, vm} from "../Vm.sol";

contract ReceiveTest is AccountTest {
    function setUp() public {
        _open(Kind.EnforcedHybrid);
    }

    function test_receive_takesEthSentWith2300GasAndLogsIt() public {
        vm.recordLogs();
        // With a value, a call adds the stipend of 2,300 to the gas that it names.
        (bool success,) = account.call{value: 5, gas: 0}("");
        vm.assertTrue(success);
        vm.assertEq(account.balance, FUNDS + 5);
        Vm.Log memory log = vm.getRecordedLogs()[0];
        vm.assertEq(abi.encodePacked(log.topics), abi.encode(keccak256("Received(address,uint256)"), address(this)));
        vm.assertEq(log.data, abi.encode(5));
    }

    function test_receive_takesEthWithDataAsAPaymentAndRunsNothing() public {
        bytes memory operation = wallet.transfer(account, 0, PAYEE, 1);
        vm.recordLogs();
        (bool success,) = account.call{value: 5}(operation);
        vm.assertTrue(success);
        vm.assertEq(vm.getRecordedLogs()[0].topics[0], keccak256("Received(address,uint256)"));
        vm.assertEq(account.balance, FUNDS + 5);
        vm.assertEq(_nonce(), 0);
    }

    function test_erc20_isHeldAndSpent() public {
        IERC20 coin = IERC20(vm.deployCode("Tokens.sol:Coin"));
        vm.assertTrue(coin.transfer(account, 10));
        _spend(address(coin), abi.encodeCall(IERC20.transfer, (PAYEE, 4)));
        vm.assertEq(coin.balanceOf(PAYEE), 4);
    }

    function test_erc721_isAcceptedBySafeTransferAndSpent() public {
        IERC721 deed = IERC721(vm.deployCode("Tokens.sol:Deed"));
        deed.safeTransferFrom(address(this), account, 7);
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
            vm.assertTrue(IERC165(account).supportsInterface(ids[i]) == (i < 4));
        }
    }

    /// `Ticket` mints to its deployer.
    function onERC1155Received(address, address, uint256, uint256, bytes calldata) external pure returns (bytes4) {
        return this.onERC1155Received.selector;
    }

    function _spend(address token, bytes memory data) private {
        _runs(wallet.execute(account, 0, NEVER, _one(token, 0, 0, data)));
    }
}
