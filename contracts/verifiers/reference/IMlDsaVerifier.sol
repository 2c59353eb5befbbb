// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// A stateless verifier for one ML-DSA parameter set (FIPS 204, pure, external interface).
///
/// `key` is an expanded public key, and is trusted: nothing checks that it is the expansion of any public key, and
/// some byte strings (all zeros, for one) accept forgeries. Pass only a key that the signer has committed to.
interface IMlDsaVerifier {
    /// ERC-7913. The message is the 32 bytes of `hash`, and the context is empty.
    /// @return This function's selector if the signature is valid, else 0xffffffff.
    function verify(bytes calldata key, bytes32 hash, bytes calldata signature) external view returns (bytes4);

    /// @return False for an invalid signature, a key or signature of the wrong length, or a context over 255 bytes.
    function verifyMessage(bytes calldata key, bytes calldata message, bytes calldata context, bytes calldata signature)
        external
        view
        returns (bool);
}
