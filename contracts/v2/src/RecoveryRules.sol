// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccountV2} from "./IAccountV2.sol";
import {OwnerKind, RecoveryTerms} from "./Types.sol";

uint256 constant MIN_RECOVERY_DELAY = 7 days;

function requireWellFormed(RecoveryTerms calldata terms) pure {
    if (terms.keysHash == 0 ? terms.delay != 0 : terms.delay < MIN_RECOVERY_DELAY) {
        revert IAccountV2.MalformedRecoveryTerms();
    }
}

/// No phrase brings a lost outside owner back, so only recovery keys can.
function requireRecoverable(OwnerKind kind, bytes32 recoveryKeysHash) pure {
    if (kind != OwnerKind.Key && recoveryKeysHash == 0) revert IAccountV2.RecoveryRequired();
}
