// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

interface IProxyMaker {
    function making() external view returns (address implementation, bytes32 origin);
}

/// What stands at an account's address: it runs the one `AccountV2` of the factory that made it, for good.
/// An ERC-1167 clone would not do, since its cold DELEGATECALL costs more than the 2,300 gas of a plain `transfer`.
contract AccountProxyV2 {
    event Received(address indexed sender, uint256 amount);

    address private immutable IMPLEMENTATION;
    /// The salt of this address. Every event names it, and here it costs no read of storage.
    bytes32 private immutable ORIGIN;

    /// It asks the factory, so that the init code, and with it the address formula, has no arguments.
    constructor() {
        (IMPLEMENTATION, ORIGIN) = IProxyMaker(msg.sender).making();
    }

    fallback() external payable {
        // No function of an account takes ETH, so this is a payment, perhaps with a memo, as some exchanges send.
        if (msg.value != 0 || msg.data.length == 0) {
            emit Received(msg.sender, msg.value);
            return;
        }
        address implementation = IMPLEMENTATION;
        bytes32 salt = ORIGIN;
        assembly {
            calldatacopy(0, 0, calldatasize())
            mstore(calldatasize(), salt)
            let success := delegatecall(gas(), implementation, 0, add(calldatasize(), 0x20), 0, 0)
            returndatacopy(0, 0, returndatasize())
            if iszero(success) { revert(0, returndatasize()) }
            return(0, returndatasize())
        }
    }
}
