// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// A collection that declares no standard and indexes nothing. Its owner can use one of the two ways to send, not both.
contract EarlyNft {
    event Transfer(address from, address to, uint256 id);

    string public constant symbol = "EARLY";
    bool private immutable HAS_TRANSFER;
    mapping(uint256 => address) public ownerOf;

    constructor(address holder, bool hasTransfer) {
        ownerOf[7] = holder;
        HAS_TRANSFER = hasTransfer;
    }

    function balanceOf(address holder) external view returns (uint256) {
        return ownerOf[7] == holder ? 1 : 0;
    }

    function transfer(address to, uint256 id) external {
        require(HAS_TRANSFER);
        _move(to, id);
    }

    function transferFrom(address from, address to, uint256 id) external {
        require(!HAS_TRANSFER && from == msg.sender);
        _move(to, id);
    }

    function _move(address to, uint256 id) private {
        require(ownerOf[id] == msg.sender);
        ownerOf[id] = to;
        emit Transfer(msg.sender, to, id);
    }
}
