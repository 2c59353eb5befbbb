// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// A token that arrives unasked, and whose `transfer` misbehaves.
contract SpamToken {
    enum Habit {
        BurnsGas,
        LogsNothing,
        RefusesContracts
    }

    event Transfer(address indexed from, address indexed to, uint256 amount);

    string public constant symbol = "SPAM";
    uint8 public constant decimals = 0;
    Habit private immutable HABIT;
    mapping(address => uint256) public balanceOf;
    uint256[] private hoard;

    constructor(Habit habit, address holder) {
        HABIT = habit;
        balanceOf[holder] = 9;
        emit Transfer(address(0), holder, 9);
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(HABIT != Habit.RefusesContracts || msg.sender == tx.origin);
        if (HABIT == Habit.BurnsGas) for (uint256 i; i < 40; ++i) hoard.push(1);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        if (HABIT != Habit.LogsNothing) emit Transfer(msg.sender, to, amount);
        return true;
    }
}
