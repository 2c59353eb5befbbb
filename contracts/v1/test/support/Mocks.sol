// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// An ERC-7913 verifier that binds key and hash as ML-DSA does, at a fraction of the gas: the key starts with an
/// address, which must have signed keccak256(key ‖ hash). Like the real one, it takes forgeries under an all-zero key.
contract MockVerifier {
    function verify(bytes calldata key, bytes32 hash, bytes calldata signature) external pure returns (bytes4) {
        if (signature.length != 65) return 0xffffffff;
        bytes32 digest = keccak256(abi.encodePacked(key, hash));
        address signer = ecrecover(digest, uint8(signature[64]), bytes32(signature), bytes32(signature[32:]));
        return signer == address(bytes20(key)) ? this.verify.selector : bytes4(0xffffffff);
    }
}

/// Answers every call with the same bytes, by returning or by reverting.
contract Parrot {
    bool private _reverts;
    bytes private _answer;

    constructor(bool reverts, bytes memory answer) {
        (_reverts, _answer) = (reverts, answer);
    }

    fallback(bytes calldata) external payable returns (bytes memory answer) {
        answer = _answer;
        if (!_reverts) return answer;
        assembly ("memory-safe") {
            revert(add(answer, 32), mload(answer))
        }
    }
}

/// When called, notes the gas that it was given, makes one call of its own, and swallows the outcome.
contract Callee {
    address private _target;
    bytes private _request;
    uint256 public gasGiven;
    bytes public answer;

    event Called();

    function arm(address target, bytes calldata request) external {
        (_target, _request) = (target, request);
    }

    fallback() external payable {
        gasGiven = gasleft();
        emit Called();
        if (_target != address(0)) (, answer) = _target.call(_request);
    }
}
