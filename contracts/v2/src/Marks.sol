// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// Where to look for the logs of this block: the low 30 bits of its number above its timestamp in 34 bits, which last
/// until the year 2514. The number is only a hint, since on Arbitrum it is Ethereum's. The timestamp finds the block.
function currentMark() view returns (uint64) {
    return uint64((block.number << 34) | (block.timestamp & 0x3ffffffff));
}
