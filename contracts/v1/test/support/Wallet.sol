// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Call} from "../../src/Hashes.sol";
import {IAccount} from "../../src/IAccount.sol";
import {Authorization, Keys} from "../../src/Keys.sol";
import {vm} from "../Vm.sol";
import {IWallet, Kind} from "./IWallet.sol";

/// Builds every hash from the formats' description, with none of the account's own code.
contract Wallet is IWallet {
    string private constant KEYS_TYPE =
        "Keys(address owner,string algorithm,bool hybrid,bytes32 publicKeyHash,address verifier,bytes32 verifierKeyHash)";
    string private constant CALL_TYPE = "Call(address to,uint256 value,uint256 gas,bytes data)";

    uint256 private _ownerKey;
    uint256 private _pqKey;
    bytes private _verifierKey;
    Keys private _keys;
    bytes public publicKey;

    constructor(Kind kind, uint256 ownerKey, uint256 pqKey, address verifier) {
        (_ownerKey, _pqKey) = (ownerKey, pqKey);
        _keys.owner = vm.addr(ownerKey);
        _keys.algorithm = kind == Kind.Classical ? "ECDSA" : "ML-DSA-65";
        _keys.hybrid = kind == Kind.EnforcedHybrid || kind == Kind.AnchoredHybrid;
        if (kind == Kind.Classical) return;
        publicKey = abi.encodePacked(vm.addr(pqKey));
        _keys.publicKeyHash = keccak256(publicKey);
        if (kind > Kind.EnforcedSingle) return;
        // Longer than a word and no whole number of words, so that hashing it in place must get its bounds right.
        _verifierKey = abi.encodePacked(vm.addr(pqKey), "expanded to fifty-one bytes....");
        (_keys.verifier, _keys.verifierKeyHash) = (verifier, keccak256(_verifierKey));
    }

    function keys() external view returns (Keys memory) {
        return _keys;
    }

    function keysHash() external view returns (bytes32) {
        return _hash(_keys);
    }

    function owner() external view returns (address) {
        return _keys.owner;
    }

    function sign(bytes32 hash) public view returns (Authorization memory auth) {
        auth = signAsNext(hash);
        if (!_keys.hybrid && publicKey.length != 0) auth.ecdsaSignature = "";
    }

    function signAsNext(bytes32 hash) public view returns (Authorization memory auth) {
        auth = Authorization(_keys, _verifierKey, _ecdsa(_ownerKey, hash), "");
        if (publicKey.length != 0) auth.pqSignature = _ecdsa(_pqKey, keccak256(abi.encodePacked(_verifierKey, hash)));
    }

    function transferHash(address account, uint256 nonce, address to, uint256 amount, string memory message)
        public
        view
        returns (bytes32)
    {
        string memory algorithm = _keys.hybrid ? "Hybrid-Secp256k1-ML-DSA-65" : _keys.algorithm;
        string memory mode = _keys.hybrid ? "hybrid" : "single";
        bytes memory data = abi.encode(block.chainid, nonce, account, to, algorithm, mode, message, amount);
        return keccak256(abi.encodePacked("\x19ETHEREUM-ORACLE-SIGNED:\n32", keccak256(data)));
    }

    function batchHash(address account, uint256 nonce, uint256 deadline, Call[] calldata calls)
        public
        view
        returns (bytes32)
    {
        bytes memory hashes;
        for (uint256 i; i < calls.length; ++i) {
            Call calldata c = calls[i];
            bytes32 hash = keccak256(abi.encode(keccak256(bytes(CALL_TYPE)), c.to, c.value, c.gas, keccak256(c.data)));
            hashes = bytes.concat(hashes, hash);
        }
        bytes32 kind = keccak256(abi.encodePacked("Batch(uint256 nonce,uint256 deadline,Call[] calls)", CALL_TYPE));
        return _typed(account, abi.encode(kind, nonce, deadline, keccak256(hashes)));
    }

    function keyChangeHash(address account, uint256 nonce, uint256 deadline, Keys memory next)
        public
        view
        returns (bytes32)
    {
        bytes32 kind = keccak256(abi.encodePacked("KeyChange(uint256 nonce,uint256 deadline,Keys keys)", KEYS_TYPE));
        return _typed(account, abi.encode(kind, nonce, deadline, _hash(next)));
    }

    function messageHash(address account, bytes32 hash) external view returns (bytes32) {
        return _typed(account, abi.encode(keccak256("Message(bytes32 hash)"), hash));
    }

    function transfer(address account, uint256 nonce, address to, uint256 amount) external view returns (bytes memory) {
        Authorization memory auth = sign(transferHash(account, nonce, to, amount, ""));
        return abi.encodeCall(IAccount.transfer, (nonce, to, amount, "", auth));
    }

    function execute(address account, uint256 nonce, uint256 deadline, Call[] calldata calls)
        external
        view
        returns (bytes memory)
    {
        Authorization memory auth = sign(batchHash(account, nonce, deadline, calls));
        return abi.encodeCall(IAccount.execute, (nonce, deadline, calls, auth));
    }

    function changeKeys(address account, uint256 nonce, uint256 deadline, IWallet next)
        external
        view
        returns (bytes memory)
    {
        bytes32 hash = keyChangeHash(account, nonce, deadline, next.keys());
        return abi.encodeCall(IAccount.changeKeys, (nonce, deadline, next.publicKey(), next.signAsNext(hash), sign(hash)));
    }

    function _hash(Keys memory k) private pure returns (bytes32) {
        (bytes32 kind, bytes32 name) = (keccak256(bytes(KEYS_TYPE)), keccak256(bytes(k.algorithm)));
        return keccak256(abi.encode(kind, k.owner, name, k.hybrid, k.publicKeyHash, k.verifier, k.verifierKeyHash));
    }

    function _typed(address account, bytes memory encoded) private view returns (bytes32) {
        bytes32 kind = keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        bytes32 domain = keccak256(abi.encode(kind, keccak256("Twofold"), keccak256("1"), block.chainid, account));
        return keccak256(abi.encodePacked(hex"1901", domain, keccak256(encoded)));
    }

    function _ecdsa(uint256 key, bytes32 hash) private pure returns (bytes memory) {
        (uint8 v, bytes32 r, bytes32 s) = vm.sign(key, hash);
        return abi.encodePacked(r, s, v);
    }
}
