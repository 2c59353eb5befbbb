// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Account} from "@openzeppelin/contracts/account/Account.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {ERC7739} from "@openzeppelin/contracts/utils/cryptography/signers/draft-ERC7739.sol";
import {MultiSignerERC7913} from "@openzeppelin/contracts/utils/cryptography/signers/MultiSignerERC7913.sol";
import {SignerERC7913} from "@openzeppelin/contracts/utils/cryptography/signers/SignerERC7913.sol";

// OpenZeppelin's account with its own signers, and nothing of ours.

contract OzAccount is Account, ERC7739, SignerERC7913 {
    constructor(bytes memory signer_) EIP712("OzAccount", "1") SignerERC7913(signer_) {}
}

contract OzMultisig is Account, MultiSignerERC7913 {
    constructor(bytes[] memory signers) MultiSignerERC7913(signers, uint64(signers.length)) {}
}
