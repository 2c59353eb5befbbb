// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC1155} from "@openzeppelin/contracts/token/ERC1155/ERC1155.sol";
import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";

// Each gives its deployer something to send.

contract Coin is ERC20("Coin", "COIN") {
    constructor() {
        _mint(msg.sender, 1000 ether);
    }
}

contract Deed is ERC721("Deed", "DEED") {
    constructor() {
        _mint(msg.sender, 7);
    }
}

contract Ticket is ERC1155("") {
    constructor() {
        _mint(msg.sender, 1, 10, "");
        _mint(msg.sender, 2, 10, "");
    }
}
