// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccountV2} from "../../src/IAccountV2.sol";
import {Authorization, Keys, OutsideOwner, OwnerKind, Terms} from "../../src/Types.sol";
import {vm} from "./Cheats.sol";
import {Action, Draft, isExpress, IWalletV2, Signed} from "./IWalletV2.sol";
import {passkeyPoint, passkeySignature, VERIFIED} from "./Passkeys.sol";

/// Builds every hash with none of the account's own code. EIP-712 is Foundry's, which also sorts the types.
contract WalletV2 is IWalletV2 {
    string private constant TERMS =
        "Terms(uint48 counter,uint24 epoch,uint40 deadline,uint32 gas,uint96 repayment,address payer,uint8 change,uint8 slot,bytes32 deviceKeyHash)";
    string private constant KEYS =
        "Keys(uint8 ownerKind,address owner,string algorithm,bytes32 publicKeyHash,address verifier,bytes32 verifierKeyHash)";
    string private constant CALL = "Call(address to,uint256 value,uint256 gas,bytes data)";
    string private constant RECOVERY = "RecoveryTerms(bytes32 keysHash,uint32 delay)";

    /// The owner's secret. The post-quantum one is the next number, and the devices' follow.
    uint256 private _secret;
    bytes private _verifierKey;
    Keys private _keys;
    OutsideOwner private _outside;
    bytes public publicKey;
    bytes32 public keysHash;

    constructor(OwnerKind kind, uint256 secret, address verifier) {
        _secret = secret;
        address owner = vm.addr(secret);
        if (kind == OwnerKind.Passkey) {
            owner = address(uint160(uint256(keccak256(passkeyPoint(secret)))));
            (_outside.x, _outside.y) = abi.decode(passkeyPoint(secret), (bytes32, bytes32));
        }
        if (kind != OwnerKind.Key) (_outside.kind, _outside.owner) = (kind, owner);
        publicKey = abi.encodePacked(vm.addr(secret + 1));
        // Longer than a word and no whole number of words, so that hashing it in place must get its bounds right.
        _verifierKey = abi.encodePacked(publicKey, "expanded to fifty-one bytes....");
        _keys = Keys(kind, owner, "ML-DSA-65", keccak256(publicKey), verifier, keccak256(_verifierKey));
        keysHash = _hash(_keys);
    }

    function keys() external view returns (Keys memory) {
        return _keys;
    }

    function outsideOwner() external view returns (OutsideOwner memory) {
        return _outside;
    }

    function deviceKey(uint256 device) public view returns (bytes memory) {
        return abi.encodePacked(vm.addr(_secret + 2 + device), "filled to forty-eight bytes.");
    }

    function signHash(bytes32 hash) public view returns (Authorization memory) {
        return _sign(hash, hash);
    }

    function signMessage(address account, bytes32 hash, uint24 epoch) external view returns (Authorization memory) {
        return signHash(_typed(account, "Message(bytes32 hash,uint24 epoch)", abi.encode(hash, epoch)));
    }

    function sign(address account, Draft memory d) public view returns (Signed memory signed) {
        bytes32 ownerHash = signed.hash = d.action < Action.Batch ? _transferHash(account, d) : _typedHash(account, d);
        if (d.action < Action.Batch && _keys.ownerKind == OwnerKind.Hardware) {
            string memory own = "Transfer(address receiver,uint256 amount,string message,Terms terms,bytes32 hash)";
            bytes memory fields = abi.encode(d.receiver, d.amount, d.message, d.terms, signed.hash);
            ownerHash = _typed(account, string.concat(own, TERMS), _dynamic(fields));
        }
        signed.auth = _sign(signed.hash, ownerHash);
        if (d.action == Action.ChangeKeys || d.action == Action.StartRecovery) {
            signed.next = d.next.signHash(signed.hash);
        }
        if (!isExpress(d.action)) return signed;
        signed.auth.verifierKey = deviceKey(d.device);
        bytes memory body = abi.encodePacked(d.leaf, new bytes(1431));
        bytes32 digest = keccak256(abi.encodePacked(signed.auth.verifierKey, signed.hash, body));
        signed.auth.pqSignature = bytes.concat(body, _ecdsa(_secret + 2 + d.device, digest));
    }

    function request(address account, Draft memory d) external view returns (bytes memory) {
        return encode(d, sign(account, d));
    }

    function encode(Draft memory d, Signed memory s) public pure returns (bytes memory) {
        Terms memory t = d.terms;
        if (d.action == Action.Transfer) {
            return abi.encodeCall(IAccountV2.transfer, (t, d.receiver, d.amount, d.message, s.auth));
        }
        if (d.action == Action.TransferExpress) {
            return abi.encodeCall(IAccountV2.transferExpress, (d.receiver, d.amount, d.message, pack(d, s)));
        }
        if (d.action == Action.Batch) return abi.encodeCall(IAccountV2.execute, (t, d.calls, s.auth));
        if (d.action == Action.BatchExpress) return abi.encodeCall(IAccountV2.executeExpress, (d.calls, pack(d, s)));
        if (d.action == Action.ChangeKeys) return abi.encodeCall(IAccountV2.changeKeys, (t, s.next, s.auth));
        if (d.action == Action.ChangeRecovery) {
            return abi.encodeCall(IAccountV2.changeRecovery, (t, d.recovery, s.auth));
        }
        return abi.encodeCall(IAccountV2.startRecovery, (t.epoch, t.counter, t.deadline, d.recovery, s.next, s.auth));
    }

    function pack(Draft memory d, Signed memory s) public pure returns (bytes memory packed) {
        (Terms memory t, Authorization memory auth) = (d.terms, s.auth);
        packed = abi.encodePacked(t.counter, t.epoch, t.deadline, t.gas, t.repayment, t.payer);
        if (isExpress(d.action)) {
            packed = abi.encodePacked(packed, d.slot, auth.keys.ownerKind, auth.verifierKey);
        } else {
            packed = abi.encodePacked(packed, uint8(255), t.change, t.slot, t.deviceKeyHash);
            packed = abi.encodePacked(packed, _hash(auth.keys), uint32(auth.pqSignature.length));
        }
        return bytes.concat(packed, auth.pqSignature, auth.ownerSignature);
    }

    function _sign(bytes32 hash, bytes32 ownerHash) private view returns (Authorization memory) {
        bytes memory byOwner = _keys.ownerKind == OwnerKind.Passkey
            ? passkeySignature(_secret, ownerHash, "webauthn.get", VERIFIED)
            : _ecdsa(_secret, ownerHash);
        bytes memory byPq = _ecdsa(_secret + 1, keccak256(abi.encodePacked(_verifierKey, hash)));
        return Authorization(_keys, publicKey, _verifierKey, byOwner, byPq);
    }

    function _transferHash(address account, Draft memory d) private view returns (bytes32) {
        string memory algorithm = string.concat(
            _keys.ownerKind == OwnerKind.Passkey ? "Hybrid-P256-" : "Hybrid-Secp256k1-",
            isExpress(d.action) ? "LMS-SHA256-192" : "ML-DSA-65"
        );
        bytes32 nonce = vm.eip712HashStruct(TERMS, abi.encode(d.terms));
        bytes memory data =
            abi.encode(block.chainid, nonce, account, d.receiver, algorithm, "hybrid", d.message, d.amount);
        return keccak256(abi.encodePacked("\x19ETHEREUM-ORACLE-SIGNED:\n32", keccak256(data)));
    }

    function _typedHash(address account, Draft memory d) private view returns (bytes32) {
        Terms memory t = d.terms;
        if (d.action == Action.ChangeKeys) {
            string memory change = string.concat("KeyChange(Keys keys,Terms terms)", TERMS, KEYS);
            return _typed(account, change, _dynamic(abi.encode(d.next.keys(), t)));
        }
        if (d.action == Action.ChangeRecovery) {
            string memory change = string.concat("RecoveryChange(RecoveryTerms recovery,Terms terms)", TERMS, RECOVERY);
            return _typed(account, change, abi.encode(d.recovery, t));
        }
        if (d.action == Action.StartRecovery) {
            string memory own = "Recovery(uint24 epoch,uint48 counter,uint40 deadline,Keys keys,RecoveryTerms recovery)";
            bytes memory fields = abi.encode(t.epoch, t.counter, t.deadline, d.next.keys(), d.recovery);
            return _typed(account, string.concat(own, RECOVERY, KEYS), _dynamic(fields));
        }
        string memory batch = string.concat("Batch(Call[] calls,Terms terms)", TERMS, CALL);
        return _typed(account, batch, _dynamic(abi.encode(d.calls, t)));
    }

    function _hash(Keys memory k) private pure returns (bytes32) {
        return vm.eip712HashStruct(KEYS, abi.encode(k));
    }

    /// The ABI encoding of a struct with these fields, of which one has no fixed length.
    function _dynamic(bytes memory fields) private pure returns (bytes memory) {
        return abi.encodePacked(uint256(32), fields);
    }

    function _typed(address account, string memory types, bytes memory value) private view returns (bytes32) {
        bytes32 domain = vm.eip712HashStruct(
            "EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)",
            _dynamic(abi.encode("Twofold", "2", block.chainid, account))
        );
        return keccak256(abi.encodePacked(hex"1901", domain, vm.eip712HashStruct(types, value)));
    }

    function _ecdsa(uint256 key, bytes32 hash) private pure returns (bytes memory) {
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(key, hash);
        return abi.encodePacked(r, s, v);
    }
}
