// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// Where to look for the logs of this block: its number in the upper 48 bits, its timestamp in the lower 48.
/// The number is only a hint, since on Arbitrum it is Ethereum's. The timestamp finds the block on any chain.
function currentMark() view returns (uint96) {
    return (uint96(uint48(block.number)) << 48) | uint48(block.timestamp);
}
