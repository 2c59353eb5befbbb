// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Call} from "./Hashes.sol";
import {Authorization, Keys} from "./Keys.sol";

/// What every operation's event carries, so that anyone can check it from the logs of a non-archive node.
struct Proof {
    /// With the factory it gives the account's address, which tells a real event from a look-alike.
    bytes32 firstKeysHash;
    /// The keys that signed, and where their `Created` or `KeysChanged` event is.
    bytes32 keysHash;
    uint96 keysMark;
    /// Where the operation before this one is, or for the first one `Created`.
    uint96 previousMark;
    bytes32 signedHash;
    bytes ecdsaSignature;
    bytes pqSignature;
}

/// A Twofold account. It has no admin and cannot be upgraded: only its keys move funds or change keys.
///
/// Whom it trusts:
/// - Enforced: the verifier that its keys name, together with ECDSA if hybrid. Anyone may submit.
/// - Anchored: the owner's address, which alone may submit. The post-quantum signature is recorded, not checked.
/// - Classical: ECDSA. Anyone may submit.
interface IAccount {
    /// `balance` is the ETH that arrived before the account existed, which left no log.
    event Created(Keys keys, bytes publicKey, uint256 balance);
    event Transferred(uint256 indexed nonce, address indexed receiver, uint256 amount, string message, Proof proof);
    event BatchExecuted(uint256 indexed nonce, uint256 deadline, Call[] calls, Proof proof);
    event KeysChanged(
        uint256 indexed nonce,
        uint256 deadline,
        Keys keys,
        bytes publicKey,
        bytes newEcdsaSignature,
        bytes newPqSignature,
        Proof proof
    );

    error NotFactory(address caller);
    error AlreadyCreated();
    error WrongNonce(uint256 given, uint256 current);
    error Expired(uint256 deadline);
    error KeysNotInForce(bytes32 keysHash);
    error NotOwner(address submitter);
    error InvalidEcdsaSignature();
    error InvalidPostQuantumSignature();
    error UncommittedVerifierKey();
    error VerifierHasNoCode(address verifier);
    error CallToSelf();
    error NotEnoughGas(uint256 index);
    error CallFailed(uint256 index, bytes reason);

    /// Sends ETH. The signed hash has no deadline: it stays valid until its nonce is used.
    function transfer(
        uint256 nonce,
        address receiver,
        uint256 amount,
        string calldata message,
        Authorization calldata auth
    ) external;

    /// Makes all calls or none. An empty batch only uses up the nonce, which cancels whatever else was signed for it.
    function execute(uint256 nonce, uint256 deadline, Call[] calldata calls, Authorization calldata auth) external;

    /// Replaces the keys with `next.keys`. These sign too, and their owner does so in every mode, so that keys which
    /// nobody holds cannot come into force.
    function changeKeys(
        uint256 nonce,
        uint256 deadline,
        bytes calldata publicKey,
        Authorization calldata next,
        Authorization calldata auth
    ) external;

    function state()
        external
        view
        returns (bytes32 firstKeysHash, bytes32 keysHash, uint256 nonce, uint96 keysMark, uint96 lastMark);

    /// keccak256 of the post-quantum signature of an operation under Anchored keys, else zero.
    function anchors(uint256 nonce) external view returns (bytes32);
}
