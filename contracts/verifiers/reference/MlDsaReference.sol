// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IMlDsaVerifier} from "./IMlDsaVerifier.sol";
import {Shake256} from "./Shake256.sol";

/// ML-DSA verification, step by step as FIPS 204 gives it. The tuned verifiers are tested against this one.
///
/// Its key is tr ‖ Â ‖ NTT(t₁·2^d), with Â row by row and each coefficient in three little-endian bytes.
contract MlDsaReference is IMlDsaVerifier {
    using Shake256 for Shake256.Sponge;

    uint256 private constant Q = 8380417;

    /// FIPS 204, Table 1.
    struct Parameters {
        uint256 k;
        uint256 l;
        uint256 tau;
        uint256 beta;
        uint256 omega;
        uint256 gamma1Bits;
        uint256 gamma2;
        uint256 commitmentBytes;
    }

    uint256 private immutable set;

    error UnknownParameterSet(uint256 set);

    /// @param set_ 44, 65 or 87.
    constructor(uint256 set_) {
        if (set_ != 44 && set_ != 65 && set_ != 87) revert UnknownParameterSet(set_);
        set = set_;
    }

    function verify(bytes calldata key, bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        return verifyInternal(key, abi.encodePacked(uint16(0), hash), signature) ? this.verify.selector : bytes4(0xffffffff);
    }

    /// Algorithm 3.
    function verifyMessage(bytes calldata key, bytes calldata message, bytes calldata context, bytes calldata signature)
        external
        view
        returns (bool)
    {
        if (context.length > 255) return false;
        return verifyInternal(key, abi.encodePacked(uint16(context.length), context, message), signature);
    }

    function parameters() private view returns (Parameters memory) {
        if (set == 44) return Parameters(4, 4, 39, 78, 80, 17, (Q - 1) / 88, 32);
        if (set == 65) return Parameters(6, 5, 49, 196, 55, 19, (Q - 1) / 32, 48);
        return Parameters(8, 7, 60, 120, 75, 19, (Q - 1) / 32, 64);
    }

    /// Algorithm 8.
    function verifyInternal(bytes calldata key, bytes memory message, bytes calldata signature)
        private
        view
        returns (bool)
    {
        Parameters memory p = parameters();
        uint256 hintsAt = p.commitmentBytes + p.l * 32 * (p.gamma1Bits + 1);
        if (key.length != 64 + 768 * p.k * (p.l + 1) || signature.length != hintsAt + p.omega + p.k) return false;
        bytes calldata commitment = signature[:p.commitmentBytes];

        (bool wellFormed, uint256[] memory hints) = unpackHints(p, signature[hintsAt:]);
        (bool short, uint256[256][] memory z) = unpackResponse(p, signature[p.commitmentBytes:hintsAt]);
        if (!wellFormed || !short) return false;

        bytes memory mu = Shake256.digest(bytes.concat(key[:64], message), 64);
        bytes memory w1 = recoverW1(p, key[64:], z, sampleInBall(p, commitment), hints);
        return keccak256(Shake256.digest(bytes.concat(mu, w1), p.commitmentBytes)) == keccak256(commitment);
    }

    /// w1Encode(UseHint(h, NTT⁻¹(Â ∘ NTT(z) − NTT(c) ∘ NTT(t₁·2^d)))).
    function recoverW1(
        Parameters memory p,
        bytes calldata polynomials,
        uint256[256][] memory z,
        uint256[256] memory c,
        uint256[] memory hints
    ) private pure returns (bytes memory encoded) {
        unchecked {
            uint256[256] memory zetas = twiddles();
            for (uint256 j; j < p.l; j++) ntt(z[j], zetas);
            for (uint256 n; n < 256; n++) c[n] = (Q - c[n]) % Q;
            ntt(c, zetas);

            uint256 width = p.gamma2 == (Q - 1) / 88 ? 6 : 4;
            encoded = new bytes(32 * width * p.k);
            for (uint256 i; i < p.k; i++) {
                uint256[256] memory w;
                for (uint256 j; j < p.l; j++) addProduct(w, polynomials[768 * (i * p.l + j):], z[j]);
                addProduct(w, polynomials[768 * (p.k * p.l + i):], c);
                inverseNtt(w, zetas);
                for (uint256 n; n < 256; n++) {
                    writeBits(encoded, (256 * i + n) * width, useHint(p.gamma2, (hints[i] >> n) & 1 == 1, w[n]));
                }
            }
        }
    }

    /// Algorithm 21. Bit n of `hints[i]` is coefficient n of polynomial i.
    function unpackHints(Parameters memory p, bytes calldata y) private pure returns (bool, uint256[] memory hints) {
        hints = new uint256[](p.k);
        uint256 index;
        for (uint256 i; i < p.k; i++) {
            uint256 end = uint8(y[p.omega + i]);
            if (end < index || end > p.omega) return (false, hints);
            for (uint256 first = index; index < end; index++) {
                if (index > first && y[index - 1] >= y[index]) return (false, hints);
                hints[i] |= uint256(1) << uint8(y[index]);
            }
        }
        for (; index < p.omega; index++) if (y[index] != 0) return (false, hints);
        return (true, hints);
    }

    /// Algorithm 19, and the test ‖z‖∞ < γ₁ − β.
    function unpackResponse(Parameters memory p, bytes calldata packed)
        private
        pure
        returns (bool, uint256[256][] memory z)
    {
        unchecked {
            z = new uint256[256][](p.l);
            uint256 gamma1 = 1 << p.gamma1Bits;
            for (uint256 n; n < 256 * p.l; n++) {
                uint256 field = readBits(packed, n * (p.gamma1Bits + 1), p.gamma1Bits + 1);
                if ((field > gamma1 ? field - gamma1 : gamma1 - field) >= gamma1 - p.beta) return (false, z);
                z[n / 256][n % 256] = (Q + gamma1 - field) % Q;
            }
            return (true, z);
        }
    }

    /// Algorithm 29.
    function sampleInBall(Parameters memory p, bytes calldata seed) private pure returns (uint256[256] memory c) {
        Shake256.Sponge memory sponge = Shake256.absorb(seed);
        uint256 signs;
        for (uint256 i; i < 8; i++) signs |= uint256(sponge.squeezeByte()) << (8 * i);
        for (uint256 i = 256 - p.tau; i < 256; i++) {
            uint256 j = sponge.squeezeByte();
            while (j > i) j = sponge.squeezeByte();
            c[i] = c[j];
            c[j] = signs & 1 == 1 ? Q - 1 : 1;
            signs >>= 1;
        }
    }

    /// Algorithms 36 and 40.
    function useHint(uint256 gamma2, bool hint, uint256 r) private pure returns (uint256) {
        unchecked {
            uint256 m = (Q - 1) / (2 * gamma2);
            int256 r0 = int256(r % (2 * gamma2));
            if (r0 > int256(gamma2)) r0 -= int256(2 * gamma2);
            uint256 r1 = uint256(int256(r) - r0) / (2 * gamma2);
            if (r1 == m) (r1, r0) = (0, r0 - 1);
            if (!hint) return r1;
            return (r0 > 0 ? r1 + 1 : r1 + m - 1) % m;
        }
    }

    /// Appendix B: 1753 to the power of each bit-reversed index.
    function twiddles() private pure returns (uint256[256] memory zetas) {
        unchecked {
            uint256 power = 1;
            for (uint256 i; i < 256; i++) {
                uint256 reversed;
                for (uint256 bit; bit < 8; bit++) reversed |= ((i >> bit) & 1) << (7 - bit);
                zetas[reversed] = power;
                power = power * 1753 % Q;
            }
        }
    }

    /// Algorithm 41.
    function ntt(uint256[256] memory w, uint256[256] memory zetas) private pure {
        unchecked {
            uint256 m;
            for (uint256 len = 128; len >= 1; len /= 2) {
                for (uint256 start; start < 256; start += 2 * len) {
                    uint256 zeta = zetas[++m];
                    for (uint256 j = start; j < start + len; j++) {
                        (uint256 u, uint256 t) = (w[j], zeta * w[j + len] % Q);
                        (w[j], w[j + len]) = ((u + t) % Q, (u + Q - t) % Q);
                    }
                }
            }
        }
    }

    /// Algorithm 42.
    function inverseNtt(uint256[256] memory w, uint256[256] memory zetas) private pure {
        unchecked {
            uint256 m = 256;
            for (uint256 len = 1; len < 256; len *= 2) {
                for (uint256 start; start < 256; start += 2 * len) {
                    uint256 zeta = Q - zetas[--m];
                    for (uint256 j = start; j < start + len; j++) {
                        (uint256 u, uint256 v) = (w[j], w[j + len]);
                        (w[j], w[j + len]) = ((u + v) % Q, zeta * (u + Q - v) % Q);
                    }
                }
            }
            for (uint256 j; j < 256; j++) w[j] = w[j] * 8347681 % Q;
        }
    }

    function addProduct(uint256[256] memory sum, bytes calldata packed, uint256[256] memory factor) private pure {
        unchecked {
            for (uint256 n; n < 256; n++) sum[n] = (sum[n] + readBits(packed, 24 * n, 24) * factor[n]) % Q;
        }
    }

    /// A little-endian field that touches exactly three bytes, as all those of 18, 20 and 24 bits do.
    function readBits(bytes calldata data, uint256 bit, uint256 width) private pure returns (uint256) {
        unchecked {
            uint256 i = bit / 8;
            uint256 window = uint8(data[i]) | uint256(uint8(data[i + 1])) << 8 | uint256(uint8(data[i + 2])) << 16;
            return (window >> (bit % 8)) & ((1 << width) - 1);
        }
    }

    /// A little-endian field of at most eight bits, into bytes that are still zero there.
    function writeBits(bytes memory data, uint256 bit, uint256 value) private pure {
        unchecked {
            value <<= bit % 8;
            data[bit / 8] |= bytes1(uint8(value));
            if (value > 0xff) data[bit / 8 + 1] |= bytes1(uint8(value >> 8));
        }
    }
}
