// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// LMS verification, step by step as RFC 8554 gives it, for RFC 9858's LMS_SHA256_M24_H10 with LMOTS_SHA256_N24_W4.
/// Key and signature have no HSS prefix. The tuned verifier is tested against this one.
contract LmsReference {
    uint32 private constant LMS_TYPE = 0x0b;
    uint32 private constant OTS_TYPE = 0x07;
    uint256 private constant N = 24;
    uint256 private constant CHAINS = 51;
    uint256 private constant HEIGHT = 10;

    /// Where the one-time signature ends. It starts after the leaf's number.
    uint256 private constant OTS_END = 8 + N + CHAINS * N;

    uint16 private constant D_PBLC = 0x8080;
    uint16 private constant D_MESG = 0x8181;
    uint16 private constant D_LEAF = 0x8282;
    uint16 private constant D_INTR = 0x8383;

    /// ERC-7913, by RFC 8554's Algorithms 6 and 6a. The message is the 32 bytes of `hash`.
    /// @return This function's selector if the signature is valid, else 0xffffffff.
    function verify(bytes calldata key, bytes32 hash, bytes calldata signature) external pure returns (bytes4) {
        return isValid(key, hash, signature) ? this.verify.selector : bytes4(0xffffffff);
    }

    function isValid(bytes calldata key, bytes32 hash, bytes calldata signature) private pure returns (bool) {
        if (key.length != 24 + N || signature.length != OTS_END + 4 + HEIGHT * N) return false;
        if (u32(key) != LMS_TYPE || u32(key[4:]) != OTS_TYPE) return false;
        if (u32(signature[4:]) != OTS_TYPE || u32(signature[OTS_END:]) != LMS_TYPE) return false;
        uint32 leaf = u32(signature);
        if (leaf >= 2 ** HEIGHT) return false;

        bytes16 id = bytes16(key[8:24]);
        bytes24 candidate = oneTimeKey(id, leaf, hash, signature[8:OTS_END]);
        return root(id, leaf, candidate, signature[OTS_END + 4:]) == bytes24(key[24:]);
    }

    /// Algorithm 4b. `values` is the randomiser, and then one value of each chain.
    function oneTimeKey(bytes16 id, uint32 leaf, bytes32 message, bytes calldata values) private pure returns (bytes24) {
        bytes24 digest = h(abi.encodePacked(id, leaf, D_MESG, values[:N], message));
        bytes memory digits = abi.encodePacked(digest, checksum(abi.encodePacked(digest)));
        bytes memory ends;
        for (uint16 i = 0; i < CHAINS; i++) {
            bytes24 value = bytes24(values[N + N * i:]);
            for (uint8 j = coef(digits, i); j < 15; j++) {
                value = h(abi.encodePacked(id, leaf, i, j, value));
            }
            ends = abi.encodePacked(ends, value);
        }
        return h(abi.encodePacked(id, leaf, D_PBLC, ends));
    }

    /// Algorithm 6a, step 4.
    function root(bytes16 id, uint32 leaf, bytes24 candidate, bytes calldata path) private pure returns (bytes24 value) {
        uint32 node = uint32(2 ** HEIGHT) + leaf;
        value = h(abi.encodePacked(id, node, D_LEAF, candidate));
        for (uint256 i = 0; node > 1; i++) {
            bytes24 sibling = bytes24(path[N * i:]);
            (bytes24 left, bytes24 right) = node % 2 == 1 ? (sibling, value) : (value, sibling);
            node /= 2;
            value = h(abi.encodePacked(id, node, D_INTR, left, right));
        }
    }

    /// Algorithm 2.
    function checksum(bytes memory digest) private pure returns (uint16 sum) {
        for (uint256 i = 0; i < 2 * N; i++) {
            sum += 15 - coef(digest, i);
        }
        return sum << 4;
    }

    /// Section 3.1.3, for digits of four bits.
    function coef(bytes memory data, uint256 i) private pure returns (uint8) {
        return i % 2 == 0 ? uint8(data[i / 2]) >> 4 : uint8(data[i / 2]) & 15;
    }

    function h(bytes memory data) private pure returns (bytes24) {
        return bytes24(sha256(data));
    }

    function u32(bytes calldata data) private pure returns (uint32) {
        return uint32(bytes4(data[:4]));
    }
}
