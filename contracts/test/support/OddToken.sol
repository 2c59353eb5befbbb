// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// A token with the habits of early ones: `transfer` may return nothing, or refuse by returning false.
contract OddToken {
    enum Habit {
        Standard,
        ReturnsNothing,
        ReturnsFalse
    }

    event Transfer(address indexed from, address indexed to, uint256 amount);

    bytes32 public constant symbol = "ODD";
    uint8 public immutable decimals;
    Habit private immutable HABIT;
    mapping(address => uint256) public balanceOf;

    constructor(uint8 decimals_, Habit habit, address holder) {
        decimals = decimals_;
        HABIT = habit;
        balanceOf[holder] = 1000 * 10 ** decimals_;
        emit Transfer(address(0), holder, balanceOf[holder]);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        if (HABIT == Habit.ReturnsFalse) return false;
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        emit Transfer(msg.sender, to, amount);
        if (HABIT == Habit.Standard) return true;
        assembly ("memory-safe") {
            return(0, 0)
        }
    }

    /// What a scammer's token does: it reports a payment that its victim never made.
    function report(address from, address to, uint256 amount) external {
        emit Transfer(from, to, amount);
    }
}
