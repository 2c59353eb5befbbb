// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {ERC1155Holder} from "@openzeppelin/contracts/token/ERC1155/utils/ERC1155Holder.sol";
import {IERC721Receiver} from "@openzeppelin/contracts/token/ERC721/IERC721Receiver.sol";
import {ERC721Holder} from "@openzeppelin/contracts/token/ERC721/utils/ERC721Holder.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {Call, Hashes} from "./Hashes.sol";
import {IAccount, Proof} from "./IAccount.sol";
import {Authorization, Keys, KeysLib} from "./Keys.sol";
import {currentMark} from "./Marks.sol";

/// The code that every `AccountProxy` runs. Operations do not nest, so a callee that holds the next signed operation
/// cannot run it in the middle of this one.
contract Account is IAccount, IERC1271, ERC721Holder, ERC1155Holder, ReentrancyGuardTransient {
    /// Above the most that a CALL costs before the callee runs: a cold, delegated or new address, and a value.
    uint256 private constant CALL_OVERHEAD = 45_000;

    address private immutable FACTORY = msg.sender;

    bytes32 private _firstKeysHash;
    /// Zero until the first key change, which saves a storage write at creation.
    bytes32 private _laterKeysHash;
    uint64 private _nonce;
    uint96 private _keysMark;
    uint96 private _lastMark;

    mapping(uint256 nonce => bytes32) public anchors;

    function initialize(Keys calldata keys, bytes calldata publicKey) external {
        if (msg.sender != FACTORY) revert NotFactory(msg.sender);
        // The factory forwards any calldata, so being called by it is not enough.
        if (_firstKeysHash != 0) revert AlreadyCreated();
        keys.validate(publicKey);
        _firstKeysHash = keys.hash();
        _keysMark = _lastMark = currentMark();
        emit Created(keys, publicKey, address(this).balance);
    }

    function transfer(
        uint256 nonce,
        address receiver,
        uint256 amount,
        string calldata message,
        Authorization calldata auth
    ) external nonReentrant {
        Proof memory proof = _authorize(nonce, Hashes.transfer(auth.keys, nonce, receiver, amount, message), auth);
        emit Transferred(nonce, receiver, amount, message, proof);
        _call(0, receiver, amount, 0, "");
    }

    function execute(uint256 nonce, uint256 deadline, Call[] calldata calls, Authorization calldata auth)
        external
        nonReentrant
    {
        if (block.timestamp > deadline) revert Expired(deadline);
        Proof memory proof = _authorize(nonce, Hashes.batch(nonce, deadline, calls), auth);
        emit BatchExecuted(nonce, deadline, calls, proof);
        for (uint256 i; i < calls.length; ++i) {
            _call(i, calls[i].to, calls[i].value, calls[i].gas, calls[i].data);
        }
    }

    function changeKeys(
        uint256 nonce,
        uint256 deadline,
        bytes calldata publicKey,
        Authorization calldata next,
        Authorization calldata auth
    ) external nonReentrant {
        if (block.timestamp > deadline) revert Expired(deadline);
        next.keys.validate(publicKey);
        bytes32 nextHash = next.keys.hash();
        Proof memory proof = _authorize(nonce, Hashes.keyChange(nonce, deadline, nextHash), auth);
        _requireSigned(next, proof.signedHash, true);
        _laterKeysHash = nextHash;
        _keysMark = currentMark();
        emit KeysChanged(nonce, deadline, next.keys, publicKey, next.ecdsaSignature, next.pqSignature, proof);
    }

    /// `signature` is an ABI-encoded `Authorization` over `Message(hash)`. Anything that does not decode reverts.
    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        Authorization calldata auth;
        assembly ("memory-safe") {
            // Solidity checks every later read against the end of calldata, and no byte of it is trusted.
            auth := add(signature.offset, calldataload(signature.offset))
        }
        // A message leaves no anchor, so for Anchored keys it would let ECDSA alone move tokens without a trace.
        bool valid = auth.keys.hash() == _keysHash() && !auth.keys.isAnchored()
            && auth.check(Hashes.message(hash), auth.keys.signsWithEcdsa()) == KeysLib.Fault.None;
        return valid ? IERC1271.isValidSignature.selector : bytes4(0xffffffff);
    }

    function state() external view returns (bytes32, bytes32, uint256, uint96, uint96) {
        return (_firstKeysHash, _keysHash(), _nonce, _keysMark, _lastMark);
    }

    function supportsInterface(bytes4 id) public view override returns (bool) {
        return id == type(IERC1271).interfaceId || id == type(IERC721Receiver).interfaceId || super.supportsInterface(id);
    }

    /// The one gate of every operation. The cheap checks come first, so that losing a race costs little gas.
    function _authorize(uint256 nonce, bytes32 signedHash, Authorization calldata auth)
        private
        returns (Proof memory proof)
    {
        if (nonce != _nonce) revert WrongNonce(nonce, _nonce);
        bytes32 keysHash = auth.keys.hash();
        if (keysHash != _keysHash()) revert KeysNotInForce(keysHash);
        bool anchored = auth.keys.isAnchored();
        if (anchored && _submitter() != auth.keys.owner) revert NotOwner(_submitter());
        _requireSigned(auth, signedHash, auth.keys.signsWithEcdsa());

        proof = Proof(_firstKeysHash, keysHash, _keysMark, _lastMark, signedHash, auth.ecdsaSignature, auth.pqSignature);
        if (anchored) anchors[nonce] = keccak256(proof.pqSignature);
        ++_nonce;
        _lastMark = currentMark();
    }

    function _requireSigned(Authorization calldata auth, bytes32 signedHash, bool withEcdsa) private view {
        KeysLib.Fault fault = auth.check(signedHash, withEcdsa);
        if (fault == KeysLib.Fault.None) return;
        if (fault == KeysLib.Fault.Ecdsa) revert InvalidEcdsaSignature();
        if (fault == KeysLib.Fault.VerifierKey) revert UncommittedVerifierKey();
        if (fault == KeysLib.Fault.VerifierHasNoCode) revert VerifierHasNoCode(auth.keys.verifier);
        revert InvalidPostQuantumSignature();
    }

    function _call(uint256 index, address to, uint256 value, uint256 minimumGas, bytes memory data) private {
        if (to == address(this)) revert CallToSelf();
        // A callee gets 63/64 of what is left after the CALL's own cost (EIP-150).
        if (minimumGas != 0 && gasleft() < minimumGas + minimumGas / 63 + CALL_OVERHEAD) revert NotEnoughGas(index);
        (bool success, bytes memory reason) = to.call{value: value}(data);
        if (!success) revert CallFailed(index, reason);
    }

    function _keysHash() private view returns (bytes32) {
        return _laterKeysHash == 0 ? _firstKeysHash : _laterKeysHash;
    }

    /// The factory appends its own caller to whatever it forwards.
    function _submitter() private view returns (address) {
        return msg.sender == FACTORY ? address(bytes20(msg.data[msg.data.length - 20:])) : msg.sender;
    }
}
