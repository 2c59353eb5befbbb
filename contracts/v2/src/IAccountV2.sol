// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Authorization, Call, Device, Keys, OutsideOwner, RecoveryTerms, Replaced, Terms} from "./Types.sol";

/// A Twofold account of version 2. It has no admin and cannot be upgraded. Anyone may submit what has been signed.
///
/// Whom it trusts:
/// - A Full operation or a message: the owner together with the post-quantum key, by the verifier that the keys name.
/// - An Express transfer or batch: the owner together with a device key that a Full operation of this epoch registered.
/// - A recovery: both recovery keys, if no operation follows within the delay.
///
/// `express` and `proof` are packed, since a byte of them is a large part of what an Express payment costs:
///
///     terms   = counter(6) ‖ epoch(3) ‖ deadline(5) ‖ gas(4) ‖ repayment(12) ‖ payer(20)
///     express = terms ‖ slot(1) ‖ owner kind(1) ‖ LMS public key(48) ‖ LMS signature(1500) ‖ owner's signature
///     full    = terms ‖ 0xff ‖ change(1) ‖ slot(1) ‖ deviceKeyHash(32) ‖ keys' hash(32)
///               ‖ length(4) ‖ post-quantum signature ‖ owner's signature
///     proof   = origin(32) ‖ signed hash(32) ‖ previous mark(8) ‖ keys' mark(8) ‖ express or full
///
/// The origin gives the account's address, which tells a real event from a look-alike. The previous mark is where the
/// operation before is, or `Created`. The keys' mark is where `KeysShown` or `KeysChanged` is for a Full operation, and
/// where the registration is for an Express one. So anyone can check an operation from the logs of a non-archive node.
interface IAccountV2 {
    /// `balance` is the ETH that arrived before the account existed, which left no log.
    event Created(bytes32 keysHash, RecoveryTerms recovery, uint256 balance);
    /// The first keys, in the first operation, and the new keys of a recovery, when it starts.
    event KeysShown(bytes32 origin, Keys keys, bytes publicKey);
    event Transferred(uint256 indexed counter, address indexed receiver, uint256 amount, string message, bytes proof);
    event BatchExecuted(uint256 indexed counter, Call[] calls, bytes proof);
    event KeysChanged(
        uint256 indexed counter, Keys keys, bytes publicKey, bytes newOwnerSignature, bytes newPqSignature, bytes proof
    );
    event RecoveryChanged(uint256 indexed counter, RecoveryTerms recovery, bytes proof);
    /// A cancellation passed over the counters from `first` to just below its own, which have no event of their own.
    event CountersVoided(uint256 first, uint256 cancellation);
    /// Less than the signed repayment left the account. If all of it did, there is no event.
    event RepaymentShort(uint256 indexed counter, uint256 paid);

    /// It follows the `KeysShown` of the new keys. `signatures` are the recovery keys' two, then the new keys' two.
    /// The recovery terms in force are those of `Created`, the last `RecoveryChanged` or the last finished recovery,
    /// whichever is latest. The marks in `replaced` lead back to all three.
    event RecoveryStarted(
        uint256 indexed counter,
        uint24 epoch,
        uint40 deadline,
        RecoveryTerms next,
        uint256 readyAt,
        Replaced replaced,
        Keys recoveryKeys,
        bytes recoveryPublicKey,
        bytes[4] signatures
    );
    event RecoveryCancelled();
    event RecoveryFinished(bytes32 keysHash, uint24 epoch);

    error NotFactory(address caller);
    error AlreadyCreated();
    error WrongCounter(uint256 given, uint256 current);
    error WrongEpoch(uint256 given, uint256 current);
    error Expired(uint256 deadline);
    error KeysNotInForce(bytes32 keysHash);
    error MalformedKeys();
    error MalformedTerms();
    error MalformedExpress();
    error InvalidOwnerSignature();
    error InvalidPostQuantumSignature();
    error UncommittedVerifierKey();
    error VerifierHasNoCode(address verifier);
    error UnknownDevice(uint256 slot);
    error LeafUsed(uint256 given, uint256 next);
    error ExpressClosed();
    error MalformedRecoveryTerms();
    error RecoveryRequired();
    error NotRecoveryKeys(bytes32 keysHash);
    error NoRecoveryPending();
    error RecoveryNotReady(uint256 readyAt);
    error CallToSelf();
    error NotEnoughGas(uint256 index);
    /// `reason` is the first 1,024 bytes of what the callee returned.
    error CallFailed(uint256 index, bytes reason);

    /// Sends ETH.
    function transfer(
        Terms calldata terms,
        address receiver,
        uint256 amount,
        string calldata message,
        Authorization calldata auth
    ) external;

    function transferExpress(address receiver, uint256 amount, string calldata message, bytes calldata express)
        external;

    /// Makes all calls or none. With no calls and no change to a slot it is a cancellation, whose counter may be up to
    /// 255 ahead of the account's. Whatever was signed for the counters up to its own is then void.
    function execute(Terms calldata terms, Call[] calldata calls, Authorization calldata auth) external;

    function executeExpress(Call[] calldata calls, bytes calldata express) external;

    /// Replaces the root keys with `next.keys`, which sign too, so that keys which nobody holds cannot come into force.
    /// It raises the epoch and empties every device slot.
    function changeKeys(Terms calldata terms, Authorization calldata next, Authorization calldata auth) external;

    /// The delay is at least 7 days. An outside owner cannot do without recovery keys.
    function changeRecovery(Terms calldata terms, RecoveryTerms calldata next, Authorization calldata auth) external;

    /// Starts the delay, anew if a recovery is pending. `counter` counts starts. Any operation cancels the recovery.
    function startRecovery(
        uint24 epoch,
        uint48 counter,
        uint40 deadline,
        RecoveryTerms calldata nextRecovery,
        Authorization calldata next,
        Authorization calldata auth
    ) external;

    /// After the delay, anyone can put the new keys and the next recovery terms in force.
    function finishRecovery() external;

    /// `recoveryReadyAt` is zero unless a recovery is pending. `keysMark` is zero until the first keys have been shown.
    function state()
        external
        view
        returns (
            bytes32 origin,
            bytes32 keysHash,
            uint48 counter,
            uint64 keysMark,
            uint64 lastMark,
            uint24 epoch,
            bool closed,
            uint256 recoveryReadyAt,
            Device[8] memory devices
        );

    /// `pendingKeysHash` is zero unless a recovery is pending.
    function recovery() external view returns (RecoveryTerms memory terms, uint48 counter, bytes32 pendingKeysHash);

    /// All zero if the owner is an ordinary key, and until the first keys have been shown.
    function outsideOwner() external view returns (OutsideOwner memory);
}
