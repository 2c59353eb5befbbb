// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vm} from "../../../v1/test/Vm.sol";

/// The Foundry cheat codes that these tests use beyond version 1's.
interface Cheats is Vm {
    function publicKeyP256(uint256 privateKey) external pure returns (uint256 x, uint256 y);
    function signP256(uint256 privateKey, bytes32 digest) external pure returns (bytes32 r, bytes32 s);
    function eip712HashStruct(string calldata types, bytes calldata encoded) external pure returns (bytes32);
    function toBase64URL(bytes calldata data) external pure returns (string memory);
    function replace(string calldata text, string calldata from, string calldata to)
        external
        pure
        returns (string memory);
    function getCode(string calldata artifact) external view returns (bytes memory);
    function load(address target, bytes32 slot) external view returns (bytes32);
    function mockCall(address callee, bytes calldata data, bytes calldata answer) external;
    function clearMockedCalls() external;
    function setEvmVersion(string calldata version) external;
    function snapshotState() external returns (uint256);
    function revertToState(uint256 snapshot) external returns (bool);
}

Cheats constant vm = Cheats(address(uint160(uint256(keccak256("hevm cheat code")))));
