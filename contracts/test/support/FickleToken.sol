// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// An ERC-20 without `decimals()` that refuses to approve 0. Anyone can make it take a fee, or decline a payee.
contract FickleToken {
    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    string public constant symbol = "FICKLE";
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => bool) private declines;
    uint256 private feePercent;
    bool private cannotDecrease;

    constructor(address holder) {
        balanceOf[holder] = 500;
        emit Transfer(address(0), holder, 500);
    }

    function decline(address payee, bool declined) external {
        declines[payee] = declined;
    }

    function setFee(uint256 percent) external {
        feePercent = percent;
    }

    function forbidDecrease() external {
        cannotDecrease = true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        if (declines[to]) return false;
        uint256 fee = amount * feePercent / 100;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount - fee;
        if (fee > 0) emit Transfer(msg.sender, address(0), fee);
        emit Transfer(msg.sender, to, amount - fee);
        return true;
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        require(amount > 0);
        emit Approval(msg.sender, spender, allowance[msg.sender][spender] = amount);
        return true;
    }

    function decreaseAllowance(address spender, uint256 amount) external returns (bool) {
        require(!cannotDecrease);
        emit Approval(msg.sender, spender, allowance[msg.sender][spender] -= amount);
        return true;
    }
}
