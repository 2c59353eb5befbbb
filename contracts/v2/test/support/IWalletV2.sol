// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Authorization, Call, Keys, OutsideOwner, RecoveryTerms, Terms} from "../../src/Types.sol";

/// Everything that keys sign, but for messages. The first six are the operations.
enum Action {
    Transfer,
    TransferExpress,
    Batch,
    BatchExpress,
    ChangeKeys,
    ChangeRecovery,
    StartRecovery
}

uint256 constant OPERATIONS = 6;
uint256 constant ACTIONS = 7;

function isExpress(Action action) pure returns (bool) {
    return action == Action.TransferExpress || action == Action.BatchExpress;
}

/// One shape for every action, so that a test can run through them all. Each action reads the fields that it has.
struct Draft {
    Action action;
    /// The start of a recovery takes its counter, epoch and deadline from here.
    Terms terms;
    address receiver;
    uint256 amount;
    string message;
    Call[] calls;
    IWalletV2 next;
    RecoveryTerms recovery;
    uint8 slot;
    /// Which of the wallet's device keys signs.
    uint256 device;
    uint32 leaf;
}

/// In Express, `auth.verifierKey` and `auth.pqSignature` are the device's.
struct Signed {
    bytes32 hash;
    Authorization auth;
    Authorization next;
}

/// A hybrid pair and its device keys, with their secrets. It is a contract of its own so that it is compiled once.
interface IWalletV2 {
    function keys() external view returns (Keys memory);
    function keysHash() external view returns (bytes32);
    function publicKey() external view returns (bytes memory);
    function outsideOwner() external view returns (OutsideOwner memory);
    function deviceKey(uint256 device) external view returns (bytes memory);

    function signHash(bytes32 hash) external view returns (Authorization memory);
    function signMessage(address account, bytes32 hash, uint24 epoch) external view returns (Authorization memory);
    function sign(address account, Draft calldata draft) external view returns (Signed memory);

    /// Calldata, under any signatures or under the wallet's own.
    function encode(Draft calldata draft, Signed calldata signed) external pure returns (bytes memory);
    function request(address account, Draft calldata draft) external view returns (bytes memory);

    /// What follows the marks in an event's proof.
    function pack(Draft calldata draft, Signed calldata signed) external pure returns (bytes memory);
}
