// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

interface IImplementationSource {
    function implementation() external view returns (address);
}

/// What stands at an account's address: it runs the one `Account` of the factory that made it, for good.
/// An ERC-1167 clone would not do, since its cold DELEGATECALL costs more than the 2,300 gas of a plain `transfer`.
contract AccountProxy {
    event Received(address indexed sender, uint256 amount);

    /// Asked of the factory, so that the init code, and with it the address formula, has no arguments.
    address private immutable IMPLEMENTATION = IImplementationSource(msg.sender).implementation();

    receive() external payable {
        emit Received(msg.sender, msg.value);
    }

    fallback() external payable {
        // No function of an account takes ETH, so this is a payment with a memo, as some exchanges send.
        if (msg.value != 0) {
            emit Received(msg.sender, msg.value);
            return;
        }
        address implementation = IMPLEMENTATION;
        assembly {
            calldatacopy(0, 0, calldatasize())
            let success := delegatecall(gas(), implementation, 0, calldatasize(), 0, 0)
            returndatacopy(0, 0, returndatasize())
            if iszero(success) { revert(0, returndatasize()) }
            return(0, returndatasize())
        }
    }
}
