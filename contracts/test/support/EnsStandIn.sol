// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// Answers the functions of ENS's Universal Resolver and of Multicall3 that the wallet calls. Anyone sets any record.
contract EnsStandIn {
    struct Call {
        address target;
        bool allowFailure;
        bytes data;
    }

    struct Result {
        bool success;
        bytes data;
    }

    struct Query {
        address sender;
        string[] urls;
        bytes data;
    }

    error ResolverNotFound(bytes name);
    error OffchainLookup(address sender, string[] urls, bytes data, bytes4 callback, bytes extra);

    mapping(bytes32 node => bool) private known;
    mapping(bytes32 node => mapping(uint256 coinType => address)) private records;
    mapping(bytes32 node => string[]) private urls;
    mapping(address => string) private claims;

    function setAddress(bytes32 node, uint256 coinType, address to) external {
        known[node] = true;
        records[node][coinType] = to;
    }

    function setGateway(bytes32 node, string calldata url) external {
        urls[node].push(url);
    }

    function claim(address who, string calldata name) external {
        claims[who] = name;
    }

    /// A lookup on another host is wrapped for a batch gateway (ENSIP-21).
    function resolveWithGateways(bytes calldata name, bytes calldata data, string[] calldata gateways)
        external
        view
        returns (bytes memory, address)
    {
        bytes32 node = bytes32(data[4:36]);
        if (urls[node].length > 0) {
            Query[] memory queries = new Query[](1);
            queries[0] = Query(address(this), urls[node], data);
            bytes memory batch = abi.encodeWithSignature("query((address,string[],bytes)[])", queries);
            revert OffchainLookup(address(this), gateways, batch, this.answered.selector, "");
        }
        if (!known[node]) revert ResolverNotFound(name);
        if (data.length == 36) return (abi.encode(records[node][60]), address(this));
        address to = records[node][uint256(bytes32(data[36:68]))];
        return (abi.encode(to == address(0) ? bytes("") : abi.encodePacked(to)), address(this));
    }

    function answered(bytes calldata response, bytes calldata) external view returns (bytes memory, address) {
        (bool[] memory failed, bytes[] memory answers) = abi.decode(response, (bool[], bytes[]));
        require(!failed[0], "the gateway failed");
        return (answers[0], address(this));
    }

    /// Unlike the real one, it does not check that the name leads back to the address.
    function reverseWithGateways(bytes calldata who, uint256, string[] calldata)
        external
        view
        returns (string memory, address, address)
    {
        return (claims[address(bytes20(who))], address(this), address(this));
    }

    function aggregate3(Call[] calldata calls) external view returns (Result[] memory results) {
        results = new Result[](calls.length);
        for (uint256 i; i < calls.length; i++) {
            (results[i].success, results[i].data) = calls[i].target.staticcall(calls[i].data);
        }
    }
}
