// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Call, Keys, OwnerKind, RecoveryTerms, Terms} from "./Types.sol";

/// The hashes that keys sign. Each holds the chain id and the account. A transfer's preimage starts with 0x19 0x45 and
/// the others' with 0x19 0x01 and their own type hash, so no signature is valid for two of them.
library Hashes {
    string private constant TERMS = "Terms(uint48 counter,uint24 epoch,uint40 deadline,uint32 gas,uint96 repayment,"
        "address payer,uint8 change,uint8 slot,bytes32 deviceKeyHash)";
    string private constant KEYS = "Keys(uint8 ownerKind,address owner,string algorithm,bytes32 publicKeyHash,"
        "address verifier,bytes32 verifierKeyHash)";
    string private constant CALL = "Call(address to,uint256 value,uint256 gas,bytes data)";
    string private constant RECOVERY_TERMS = "RecoveryTerms(bytes32 keysHash,uint32 delay)";

    bytes32 private constant DOMAIN =
        keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");

    function ofKeys(Keys calldata keys) internal pure returns (bytes32) {
        return keccak256(
            abi.encode(
                keccak256(bytes(KEYS)),
                keys.ownerKind,
                keys.owner,
                keccak256(bytes(keys.algorithm)),
                keys.publicKeyHash,
                keys.verifier,
                keys.verifierKeyHash
            )
        );
    }

    function ofTerms(Terms memory terms) internal pure returns (bytes32 hash) {
        bytes32 typeHash = keccak256(bytes(TERMS));
        assembly ("memory-safe") {
            // A struct in memory is its nine clean words in a row, which is EIP-712's encoding too.
            let free := mload(0x40)
            mstore(free, typeHash)
            mcopy(add(free, 0x20), terms, 0x120)
            hash := keccak256(free, 0x140)
        }
    }

    /// The salt of an account's address.
    function origin(bytes32 keysHash, RecoveryTerms calldata terms) internal pure returns (bytes32) {
        return keccak256(abi.encode(keysHash, terms.keysHash, terms.delay));
    }

    /// What a slot holds: the two keys that may sign Express operations. Its 192 bits match those of LMS itself, and the
    /// account's address keeps a search from serving against many accounts at once.
    function device(uint24 epoch, OwnerKind kind, address owner, bytes32 deviceKeyHash) internal view returns (bytes24) {
        return bytes24(keccak256(abi.encode(address(this), epoch, kind, owner, deviceKeyHash)));
    }

    /// The paper's hash, with the hash of the terms as its nonce.
    function transfer(bytes32 termsHash, string memory algorithm, address receiver, uint256 amount, string calldata text)
        internal
        view
        returns (bytes32)
    {
        bytes32 data =
            keccak256(abi.encode(block.chainid, termsHash, address(this), receiver, algorithm, "hybrid", text, amount));
        return keccak256(abi.encodePacked("\x19ETHEREUM-ORACLE-SIGNED:\n32", data));
    }

    /// What a hardware wallet signs for the transfer whose hash is `hash`, so that its screen can show the fields.
    function typedTransfer(bytes32 hash, bytes32 termsHash, address receiver, uint256 amount, string calldata text)
        internal
        view
        returns (bytes32)
    {
        bytes32 typeHash = _type("Transfer(address receiver,uint256 amount,string message,Terms terms,bytes32 hash)", "");
        return _digest(keccak256(abi.encode(typeHash, receiver, amount, keccak256(bytes(text)), termsHash, hash)));
    }

    function batch(bytes32 termsHash, Call[] calldata calls) internal view returns (bytes32) {
        bytes32[] memory hashes = new bytes32[](calls.length);
        for (uint256 i; i < calls.length; ++i) {
            Call calldata call = calls[i];
            hashes[i] = keccak256(abi.encode(keccak256(bytes(CALL)), call.to, call.value, call.gas, keccak256(call.data)));
        }
        bytes32 typeHash = _type("Batch(Call[] calls,Terms terms)", CALL);
        return _digest(keccak256(abi.encode(typeHash, keccak256(abi.encodePacked(hashes)), termsHash)));
    }

    function keyChange(bytes32 termsHash, bytes32 keysHash) internal view returns (bytes32) {
        return _digest(keccak256(abi.encode(_type("KeyChange(Keys keys,Terms terms)", KEYS), keysHash, termsHash)));
    }

    function recoveryChange(bytes32 termsHash, RecoveryTerms calldata next) internal view returns (bytes32) {
        bytes32 typeHash = _type("RecoveryChange(RecoveryTerms recovery,Terms terms)", RECOVERY_TERMS);
        return _digest(keccak256(abi.encode(typeHash, _ofRecoveryTerms(next), termsHash)));
    }

    function recovery(uint24 epoch, uint48 counter, uint40 deadline, bytes32 keysHash, RecoveryTerms calldata next)
        internal
        view
        returns (bytes32)
    {
        bytes32 typeHash = keccak256(
            abi.encodePacked(
                "Recovery(uint24 epoch,uint48 counter,uint40 deadline,Keys keys,RecoveryTerms recovery)",
                KEYS,
                RECOVERY_TERMS
            )
        );
        return _digest(keccak256(abi.encode(typeHash, epoch, counter, deadline, keysHash, _ofRecoveryTerms(next))));
    }

    function message(bytes32 hash, uint24 epoch) internal view returns (bytes32) {
        return _digest(keccak256(abi.encode(keccak256("Message(bytes32 hash,uint24 epoch)"), hash, epoch)));
    }

    function _ofRecoveryTerms(RecoveryTerms calldata terms) private pure returns (bytes32) {
        return keccak256(abi.encode(keccak256(bytes(RECOVERY_TERMS)), terms.keysHash, terms.delay));
    }

    /// EIP-712 lists the types that a struct uses in alphabetical order, and `Terms` is the last of them all.
    function _type(string memory own, string memory used) private pure returns (bytes32) {
        return keccak256(abi.encodePacked(own, used, TERMS));
    }

    function _digest(bytes32 structHash) private view returns (bytes32) {
        bytes32 domain = keccak256(abi.encode(DOMAIN, keccak256("Twofold"), keccak256("2"), block.chainid, address(this)));
        return keccak256(abi.encodePacked(hex"1901", domain, structHash));
    }
}
