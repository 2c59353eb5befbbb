// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {WebAuthn} from "@openzeppelin/contracts/utils/cryptography/WebAuthn.sol";

/// Checks WebAuthn assertions over P-256, with the precompile or, where a chain lacks it, in Solidity. It is a contract
/// of its own only because the account would be too large with it.
contract PasskeyVerifier {
    uint256 private constant HEAD = 134;

    /// Who made this assertion with `hash` as its challenge, or zero. The type, the challenge, the user's presence and
    /// verification and a low s are checked; the origin and the sign count are not.
    ///
    /// `signature` is x(32) ‖ y(32) ‖ r(32) ‖ s(32) ‖ where "type" starts in the client data(2) ‖ where "challenge"
    /// starts(2) ‖ the length of the authenticator data(2) ‖ authenticator data ‖ client data.
    function signer(bytes32 hash, bytes calldata signature) external view returns (address) {
        if (signature.length < HEAD) return address(0);
        uint256 clientData = HEAD + uint16(bytes2(signature[132:134]));
        if (signature.length < clientData) return address(0);
        WebAuthn.WebAuthnAuth memory assertion = WebAuthn.WebAuthnAuth({
            r: bytes32(signature[64:96]),
            s: bytes32(signature[96:128]),
            typeIndex: uint16(bytes2(signature[128:130])),
            challengeIndex: uint16(bytes2(signature[130:132])),
            authenticatorData: signature[HEAD:clientData],
            clientDataJSON: string(signature[clientData:])
        });
        bool valid = WebAuthn.verify(abi.encode(hash), assertion, bytes32(signature[:32]), bytes32(signature[32:64]));
        return valid ? address(uint160(uint256(keccak256(signature[:64])))) : address(0);
    }
}
