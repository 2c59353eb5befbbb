// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {Account} from "./Account.sol";
import {AccountProxy, IImplementationSource} from "./AccountProxy.sol";
import {Keys} from "./Keys.sol";
import {currentMark} from "./Marks.sol";

/// Makes each account at an address that commits to its first keys. It has no admin and no power over an account.
contract AccountFactory is IImplementationSource {
    address public immutable implementation = address(new Account());

    /// Where to start reading logs on this chain.
    uint96 public immutable deployedMark = currentMark();

    function addressOf(Keys calldata keys) public view returns (address) {
        return Create2.computeAddress(keys.hash(), keccak256(type(AccountProxy).creationCode));
    }

    /// Anyone may call it, any number of times.
    function create(Keys calldata keys, bytes calldata publicKey) public returns (address account) {
        account = addressOf(keys);
        if (account.code.length != 0) return account;
        new AccountProxy{salt: keys.hash()}();
        Account(account).initialize(keys, publicKey);
    }

    /// Creates the account if need be, then calls it with `operation` in the name of this function's caller.
    function createAndCall(Keys calldata keys, bytes calldata publicKey, bytes calldata operation) external {
        Address.functionCall(create(keys, publicKey), abi.encodePacked(operation, msg.sender));
    }
}
