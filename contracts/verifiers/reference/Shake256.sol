// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// SHAKE256 (FIPS 202), written to be read. Lane (x, y) is `lanes[x + 5 * y]`.
library Shake256 {
    uint256 private constant RATE = 136;

    struct Sponge {
        uint256[25] lanes;
        uint256 position;
    }

    /// Absorbs all of `input` and its padding. The result is ready for `squeezeByte`.
    function absorb(bytes memory input) internal pure returns (Sponge memory sponge) {
        unchecked {
            for (uint256 i; i < input.length; i++) {
                xorByte(sponge, i % RATE, uint8(input[i]));
                if (i % RATE == RATE - 1) permute(sponge.lanes);
            }
            xorByte(sponge, input.length % RATE, 0x1f);
            xorByte(sponge, RATE - 1, 0x80);
            sponge.position = RATE;
        }
    }

    function squeezeByte(Sponge memory sponge) internal pure returns (uint8) {
        if (sponge.position == RATE) {
            permute(sponge.lanes);
            sponge.position = 0;
        }
        uint256 i = sponge.position++;
        return uint8(sponge.lanes[i / 8] >> (8 * (i % 8)));
    }

    function digest(bytes memory input, uint256 length) internal pure returns (bytes memory output) {
        Sponge memory sponge = absorb(input);
        output = new bytes(length);
        for (uint256 i; i < length; i++) output[i] = bytes1(squeezeByte(sponge));
    }

    function xorByte(Sponge memory sponge, uint256 i, uint256 value) private pure {
        unchecked {
            sponge.lanes[i / 8] ^= value << (8 * (i % 8));
        }
    }

    /// Keccak-f[1600]: Algorithms 1 to 7.
    function permute(uint256[25] memory a) private pure {
        unchecked {
            uint256[5] memory c;
            uint256 lfsr = 1;
            for (uint256 round; round < 24; round++) {
                // θ
                for (uint256 i; i < 5; i++) c[i] = a[i] ^ a[i + 5] ^ a[i + 10] ^ a[i + 15] ^ a[i + 20];
                for (uint256 i; i < 5; i++) {
                    uint256 d = c[(i + 4) % 5] ^ rotate(c[(i + 1) % 5], 1);
                    for (uint256 j = i; j < 25; j += 5) a[j] ^= d;
                }
                // ρ and π, along the one cycle that visits every lane but (0, 0)
                (uint256 x, uint256 y, uint256 moving) = (1, 0, a[1]);
                for (uint256 t; t < 24; t++) {
                    (x, y) = (y, (2 * x + 3 * y) % 5);
                    (moving, a[x + 5 * y]) = (a[x + 5 * y], rotate(moving, ((t + 1) * (t + 2) / 2) % 64));
                }
                // χ
                for (uint256 row; row < 25; row += 5) {
                    for (uint256 i; i < 5; i++) c[i] = a[row + i];
                    for (uint256 i; i < 5; i++) a[row + i] = c[i] ^ (~c[(i + 1) % 5] & c[(i + 2) % 5]);
                }
                // ι
                for (uint256 j; j < 7; j++) {
                    a[0] ^= (lfsr & 1) << ((1 << j) - 1);
                    lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
                }
            }
        }
    }

    function rotate(uint256 lane, uint256 by) private pure returns (uint256) {
        unchecked {
            return uint64((lane << by) | (lane >> (64 - by)));
        }
    }
}
