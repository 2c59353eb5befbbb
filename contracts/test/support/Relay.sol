// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// For the verifier's tests: a third party who wraps operations in a transaction of his own, and emits what he likes.
contract Relay {
    function run(address[] calldata targets, bytes[] calldata requests) external {
        for (uint256 i; i < targets.length; ++i) {
            (bool success,) = targets[i].call(requests[i]);
            require(success);
        }
    }

    function emitLog(bytes32 topic0, bytes32 topic1, bytes32 topic2, bytes memory data) external {
        assembly ("memory-safe") {
            log3(add(data, 32), mload(data), topic0, topic1, topic2)
        }
    }
}
