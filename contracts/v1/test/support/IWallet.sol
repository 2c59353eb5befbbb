// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Call} from "../../src/Hashes.sol";
import {Authorization, Keys} from "../../src/Keys.sol";

enum Kind {
    EnforcedHybrid,
    EnforcedSingle,
    AnchoredHybrid,
    AnchoredSingle,
    Classical
}

/// One set of keys with its secrets. It is a contract of its own so that its code is compiled once, not per test.
/// `transfer`, `execute` and `changeKeys` return signed calldata.
interface IWallet {
    function keys() external view returns (Keys memory);
    function keysHash() external view returns (bytes32);
    function publicKey() external view returns (bytes memory);
    function owner() external view returns (address);

    /// With the signatures of its mode, or as new keys sign.
    function sign(bytes32 hash) external view returns (Authorization memory);
    function signAsNext(bytes32 hash) external view returns (Authorization memory);

    function transferHash(address account, uint256 nonce, address to, uint256 amount, string calldata message)
        external
        view
        returns (bytes32);
    function batchHash(address account, uint256 nonce, uint256 deadline, Call[] calldata calls)
        external
        view
        returns (bytes32);
    function keyChangeHash(address account, uint256 nonce, uint256 deadline, Keys calldata next)
        external
        view
        returns (bytes32);
    function messageHash(address account, bytes32 hash) external view returns (bytes32);

    function transfer(address account, uint256 nonce, address to, uint256 amount) external view returns (bytes memory);
    function execute(address account, uint256 nonce, uint256 deadline, Call[] calldata calls)
        external
        view
        returns (bytes memory);
    function changeKeys(address account, uint256 nonce, uint256 deadline, IWallet next)
        external
        view
        returns (bytes memory);
}
