// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {Create2} from "@openzeppelin/contracts/utils/Create2.sol";
import {AccountProxyV2, IProxyMaker} from "./AccountProxyV2.sol";
import {AccountV2} from "./AccountV2.sol";
import {requireCapableChain} from "./ChainCheck.sol";
import {Hashes} from "./Hashes.sol";
import {currentMark} from "./Marks.sol";
import {PasskeyVerifier} from "./PasskeyVerifier.sol";
import {requireWellFormed} from "./RecoveryRules.sol";
import {RecoveryTerms} from "./Types.sol";

/// Makes each account at an address that commits to its first root keys and its first recovery terms. It has no admin
/// and no power over an account.
contract AccountFactoryV2 is IProxyMaker {
    error MissingContract(address wanted);

    address public immutable implementation;

    /// Where to start reading logs on this chain.
    uint64 public immutable deployedMark = currentMark();

    bytes32 private transient _making;

    /// Wallets take this contract's presence to mean that an account works here, so it refuses a chain where none would.
    constructor(address lmsVerifier, PasskeyVerifier passkeyVerifier) {
        requireCapableChain();
        if (lmsVerifier.code.length == 0) revert MissingContract(lmsVerifier);
        if (address(passkeyVerifier).code.length == 0) revert MissingContract(address(passkeyVerifier));
        implementation = address(new AccountV2(lmsVerifier, passkeyVerifier));
    }

    function making() external view returns (address, bytes32) {
        return (implementation, _making);
    }

    function addressOf(bytes32 keysHash, RecoveryTerms calldata recovery) public view returns (address) {
        requireWellFormed(recovery);
        return Create2.computeAddress(Hashes.origin(keysHash, recovery), keccak256(type(AccountProxyV2).creationCode));
    }

    /// Anyone may call it, any number of times.
    function create(bytes32 keysHash, RecoveryTerms calldata recovery) public returns (address account) {
        account = addressOf(keysHash, recovery);
        if (account.code.length != 0) return account;
        _making = Hashes.origin(keysHash, recovery);
        new AccountProxyV2{salt: _making}();
        AccountV2(account).initialize(keysHash, recovery);
    }

    /// Creates the account if need be, then calls it with `operation` in the name of this function's caller.
    function createAndCall(bytes32 keysHash, RecoveryTerms calldata recovery, bytes calldata operation) external {
        Address.functionCall(create(keysHash, recovery), abi.encodePacked(operation, msg.sender));
    }
}
