// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Keys} from "./Keys.sol";

struct Call {
    address to;
    uint256 value;
    /// The least gas that the callee must be given. One that catches errors could otherwise be starved into doing less.
    uint256 gas;
    bytes data;
}

/// The hashes that an account's keys sign. Each holds the chain id and the account. A transfer's preimage starts with
/// 0x19 0x45 and the others' with 0x19 0x01 and their own type hash, so no signature is valid for two of them.
library Hashes {
    bytes32 private constant DOMAIN =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
    bytes32 private constant CALL = keccak256("Call(address to,uint256 value,uint256 gas,bytes data)");
    bytes32 private constant BATCH = keccak256(
        "Batch(uint256 nonce,uint256 deadline,Call[] calls)Call(address to,uint256 value,uint256 gas,bytes data)"
    );
    bytes32 private constant KEY_CHANGE = keccak256(
        "KeyChange(uint256 nonce,uint256 deadline,Keys keys)"
        "Keys(address owner,string algorithm,bool hybrid,bytes32 publicKeyHash,address verifier,bytes32 verifierKeyHash)"
    );
    bytes32 private constant MESSAGE = keccak256("Message(bytes32 hash)");

    function transfer(Keys calldata keys, uint256 nonce, address receiver, uint256 amount, string calldata text)
        internal
        view
        returns (bytes32)
    {
        string memory algorithm = string.concat(keys.hybrid ? "Hybrid-Secp256k1-" : "", keys.algorithm);
        string memory mode = keys.hybrid ? "hybrid" : "single";
        bytes32 data = keccak256(abi.encode(block.chainid, nonce, address(this), receiver, algorithm, mode, text, amount));
        return keccak256(abi.encodePacked("\x19ETHEREUM-ORACLE-SIGNED:\n32", data));
    }

    function batch(uint256 nonce, uint256 deadline, Call[] calldata calls) internal view returns (bytes32) {
        bytes32[] memory hashes = new bytes32[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            Call calldata call = calls[i];
            hashes[i] = keccak256(abi.encode(CALL, call.to, call.value, call.gas, keccak256(call.data)));
        }
        return _digest(keccak256(abi.encode(BATCH, nonce, deadline, keccak256(abi.encodePacked(hashes)))));
    }

    function keyChange(uint256 nonce, uint256 deadline, bytes32 keysHash) internal view returns (bytes32) {
        return _digest(keccak256(abi.encode(KEY_CHANGE, nonce, deadline, keysHash)));
    }

    function message(bytes32 hash) internal view returns (bytes32) {
        return _digest(keccak256(abi.encode(MESSAGE, hash)));
    }

    function _digest(bytes32 structHash) private view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN, keccak256("Twofold"), keccak256("1"), block.chainid, address(this)));
        return keccak256(abi.encodePacked(hex"1901", domain, structHash));
    }
}
