// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// Stands in for the LMS verifier, with its lengths and its range of leaves. The key starts with an address, whose
/// ECDSA signature ends `signature` and covers the key, the hash and the rest of `signature`.
contract MockLms {
    function verify(bytes calldata key, bytes32 hash, bytes calldata signature) external pure returns (bytes4) {
        if (key.length != 48 || signature.length != 1500 || uint32(bytes4(signature)) > 1023) return 0xffffffff;
        bytes32 digest = keccak256(abi.encodePacked(key, hash, signature[:1435]));
        address signer = ecrecover(digest, uint8(signature[1499]), bytes32(signature[1435:]), bytes32(signature[1467:]));
        return signer == address(bytes20(key)) ? this.verify.selector : bytes4(0xffffffff);
    }
}

/// When paid, calls back into the payer and logs the answer and the gas that it was given. It needs no storage, so a
/// repayment's gas is enough for it.
contract Intruder {
    receive() external payable {
        uint256 given = gasleft();
        (, bytes memory answer) = msg.sender.call(abi.encodeWithSignature("finishRecovery()"));
        bytes32 reason = bytes32(answer);
        assembly ("memory-safe") {
            log2(0, 0, reason, given)
        }
    }
}

/// ERC-223: a contract that is to get tokens must say that it takes them.
contract Token223 {
    mapping(address => uint256) public balanceOf;

    constructor() {
        balanceOf[msg.sender] = 100;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        if (to.code.length != 0) _announce(to, amount);
        return true;
    }

    function _announce(address to, uint256 amount) internal virtual {
        (bool success, bytes memory answer) =
            to.call(abi.encodeWithSignature("tokenReceived(address,uint256,bytes)", msg.sender, amount, ""));
        require(success && abi.decode(answer, (bytes4)) == 0x8943ec02);
    }
}

/// The draft of ERC-223 calls another function, and expects no answer.
contract DraftToken223 is Token223 {
    function _announce(address to, uint256 amount) internal override {
        (bool success,) = to.call(abi.encodeWithSignature("tokenFallback(address,uint256,bytes)", msg.sender, amount, ""));
        require(success);
    }
}
