// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// A token of six decimals under any name, of which anyone can mint. Its code also works at another address.
contract NamedToken is ERC20 {
    constructor(string memory name, string memory symbol) ERC20(name, symbol) {}

    function decimals() public pure override returns (uint8) {
        return 6;
    }

    function mint(address holder, uint256 amount) external {
        _mint(holder, amount);
    }

    /// Reports a transfer that moves nothing.
    function claim(address holder, uint256 amount) external {
        emit Transfer(address(0), holder, amount);
    }
}
