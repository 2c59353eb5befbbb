// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {IAccount} from "../../src/IAccount.sol";
import {Authorization} from "../../src/Keys.sol";
import {AccountTest, NEVER, PAYEE} from "../support/AccountTest.sol";
import {IWallet, Kind} from "../support/IWallet.sol";
import {vm} from "../Vm.sol";

/// Each test runs over the three operations and ERC-1271, and ends by showing that the proper signature does work.
contract ReplayTest is AccountTest {
    uint256 private constant MESSAGE = 3;

    function setUp() public {
        _open(Kind.EnforcedHybrid);
    }

    function test_replay_failsOnAnotherChain(uint32 chainId) public {
        vm.assume(chainId != 31337);
        for (uint256 use; use <= MESSAGE; ++use) {
            vm.chainId(31337);
            bytes32 hash = _hashFor(use, account, use);
            vm.chainId(chainId);
            _acceptsOnlyItsOwn(use, hash);
        }
    }

    function test_replay_failsOnAnotherAccountWithTheSameKeys() public {
        (address first, IWallet shared) = (account, wallet);
        _open(Kind.Classical);
        _runs(wallet.changeKeys(account, 0, NEVER, shared));
        wallet = shared;
        for (uint256 use; use <= MESSAGE; ++use) {
            _acceptsOnlyItsOwn(use, _hashFor(use, first, _nonce()));
        }
    }

    function test_replay_failsUnderAnotherNonce(uint256 nonce) public {
        for (uint256 use; use < MESSAGE; ++use) {
            vm.assume(nonce != use);
            bytes32 hash = _hashFor(use, account, nonce);
            _refuses(_request(use, nonce, hash), abi.encodeWithSelector(IAccount.WrongNonce.selector, nonce, use));
            _acceptsOnlyItsOwn(use, hash);
        }
    }

    function test_replay_failsOnceTheOperationHasRun() public {
        for (uint256 use; use < MESSAGE; ++use) {
            bytes memory operation = _request(use, use, _hashFor(use, account, use));
            _runs(operation);
            _refuses(operation, abi.encodeWithSelector(IAccount.WrongNonce.selector, use, use + 1));
        }
    }

    function test_replay_failsAsAnotherKindOfOperation() public {
        for (uint256 pair; pair < 16; ++pair) {
            if (pair / 4 != pair % 4) _acceptsOnlyItsOwn(pair / 4, _hashFor(pair % 4, account, _nonce()));
        }
    }

    /// A site chooses the hash that it asks a signature for.
    function test_replay_failsWhenAnOperationsHashWasSignedAsAMessage() public {
        for (uint256 use; use < MESSAGE; ++use) {
            _acceptsOnlyItsOwn(use, wallet.messageHash(account, _hashFor(use, account, use)));
        }
    }

    function _acceptsOnlyItsOwn(uint256 use, bytes32 foreignHash) private {
        vm.assertFalse(_accepts(use, foreignHash));
        vm.assertTrue(_accepts(use, _hashFor(use, account, _nonce())));
    }

    function _accepts(uint256 use, bytes32 signedHash) private returns (bool) {
        (bool success, bytes memory answer) = account.call(_request(use, _nonce(), signedHash));
        return success && (use != MESSAGE || bytes4(answer) == IERC1271.isValidSignature.selector);
    }

    function _hashFor(uint256 use, address holder, uint256 nonce) private view returns (bytes32) {
        if (use == 0) return wallet.transferHash(holder, nonce, PAYEE, 1, "");
        if (use == 1) return wallet.batchHash(holder, nonce, NEVER, _one(PAYEE, 1, 0, ""));
        if (use == 2) return wallet.keyChangeHash(holder, nonce, NEVER, wallet.keys());
        return wallet.messageHash(holder, "hello");
    }

    function _request(uint256 use, uint256 nonce, bytes32 signedHash) private view returns (bytes memory) {
        Authorization memory auth = wallet.sign(signedHash);
        if (use == 0) return abi.encodeCall(IAccount.transfer, (nonce, PAYEE, 1, "", auth));
        if (use == 1) return abi.encodeCall(IAccount.execute, (nonce, NEVER, _one(PAYEE, 1, 0, ""), auth));
        if (use == 2) return abi.encodeCall(IAccount.changeKeys, (nonce, NEVER, wallet.publicKey(), auth, auth));
        return abi.encodeCall(IERC1271.isValidSignature, ("hello", abi.encode(auth)));
    }
}
