// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

enum OwnerKind {
    /// A secp256k1 key that signs bare hashes.
    Key,
    /// A P-256 key behind WebAuthn.
    Passkey,
    /// A secp256k1 key that signs only EIP-712.
    Hardware
}

/// A hybrid pair: an account's root keys, or its recovery keys. The account stores only the hash.
struct Keys {
    OwnerKind ownerKind;
    /// The last 20 bytes of keccak256 of the public point, for a passkey too.
    address owner;
    /// The liboqs name of the post-quantum algorithm.
    string algorithm;
    /// keccak256 of the post-quantum public key.
    bytes32 publicKeyHash;
    /// An ERC-7913 verifier, and keccak256 of the public key in the form that it takes.
    address verifier;
    bytes32 verifierKeyHash;
}

/// Keys and both their signatures over one hash.
struct Authorization {
    Keys keys;
    /// Read only where the keys are shown to the chain: in the account's first operation, and as new keys.
    bytes publicKey;
    bytes verifierKey;
    bytes ownerSignature;
    bytes pqSignature;
}

/// What an operation does to the account's eight device slots.
enum SlotChange {
    None,
    /// Puts a device key into `slot`, in the place of whatever was there.
    Register,
    /// Empties `slot`.
    Revoke,
    /// Empties every slot, and refuses registrations until `Open`.
    Close,
    Open
}

/// What every operation signs besides its own fields.
struct Terms {
    uint48 counter;
    /// How often the root keys have changed.
    uint24 epoch;
    uint40 deadline;
    /// The least gas that the receiver of a transfer must be given.
    uint32 gas;
    /// ETH for `payer`, or for whoever submits if that is zero.
    uint96 repayment;
    address payer;
    SlotChange change;
    uint8 slot;
    /// keccak256 of the 48-byte LMS public key that `Register` puts in.
    bytes32 deviceKeyHash;
}

struct Call {
    address to;
    uint256 value;
    /// The least gas that the callee must be given. One that catches errors could otherwise be starved into doing less.
    uint256 gas;
    bytes data;
}

/// Who can replace the root keys, and after how many seconds. Both are zero if nobody can.
struct RecoveryTerms {
    bytes32 keysHash;
    uint32 delay;
}

/// What a recovery would replace, and where its logs are. Any operation cancels a recovery, so this holds until it ends.
struct Replaced {
    bytes32 keysHash;
    /// Where these keys were shown, or where `Created` is if they never were.
    uint64 keysMark;
    /// Where the last `RecoveryChanged` is. Zero if there is none.
    uint64 recoveryMark;
}

/// An owner that no phrase gives, stored so that a restore needs no logs. The point is a passkey's, else zero.
struct OutsideOwner {
    OwnerKind kind;
    address owner;
    bytes32 x;
    bytes32 y;
}

/// All zero for an empty slot.
struct Device {
    /// See `Hashes.device`.
    bytes24 commitment;
    /// Where the operation that registered it is.
    uint64 mark;
    /// Every leaf below this one is refused.
    uint16 nextLeaf;
}
