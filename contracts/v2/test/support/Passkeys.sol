// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {vm} from "./Cheats.sol";

// The user was present and verified.
bytes1 constant VERIFIED = 0x05;

/// What an authenticator and a browser answer, in the packed form that the account takes.
function passkeySignature(uint256 secret, bytes32 challenge, string memory kind, bytes1 flags)
    pure
    returns (bytes memory)
{
    bytes memory authenticator = abi.encodePacked(sha256("twofold.invalid"), flags, uint32(7));
    bytes memory opening = abi.encodePacked('{"type":"', kind, '",');
    string memory text = vm.replace(vm.toBase64URL(abi.encode(challenge)), "=", "");
    bytes memory client = abi.encodePacked(opening, '"challenge":"', text, '","origin":"chrome-extension://any"}');
    bytes memory tail = abi.encodePacked(uint16(1), uint16(opening.length), uint16(37), authenticator, client);
    (bytes32 r, bytes32 s) = vm.signP256(secret, sha256(abi.encodePacked(authenticator, sha256(client))));
    return abi.encodePacked(passkeyPoint(secret), r, s, tail);
}

function passkeyPoint(uint256 secret) pure returns (bytes memory) {
    (uint256 x, uint256 y) = vm.publicKeyP256(secret);
    return abi.encode(x, y);
}
