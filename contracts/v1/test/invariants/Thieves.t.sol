// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {Call} from "../../src/Hashes.sol";
import {IAccount} from "../../src/IAccount.sol";
import {Authorization} from "../../src/Keys.sol";
import {AccountTest, FUNDS, IFactory, NEVER, PAYEE, STRANGER} from "../support/AccountTest.sol";
import {IWallet, Kind} from "../support/IWallet.sol";
import {vm} from "../Vm.sol";

/// An Enforced hybrid account whose owner goes on paying while a thief holds one of its two keys. The thief has seen
/// every earlier signature. The fuzzer calls `pay`, `steal` and `poke` in any order.
contract Heist is AccountTest {
    /// Keys of every kind made of the stolen secret and one of the thief's own.
    IWallet[5] private _forgers;
    bool private _holdsEcdsa;
    Authorization private _seen;
    uint256 private _payments;
    bool private _accepted;

    constructor(bool holdsEcdsa) {
        _holdsEcdsa = holdsEcdsa;
        _open(_wallet(Kind.EnforcedHybrid, 1, 2, verifier));
        for (uint256 i; i < 5; ++i) {
            _forgers[i] = _wallet(Kind(i), holdsEcdsa ? 1 : 666, holdsEcdsa ? 666 : 2, verifier);
        }
        pay();
    }

    function pay() public {
        _seen = wallet.sign(wallet.transferHash(account, _payments, PAYEE, 1, ""));
        _runs(wallet.transfer(account, _payments++, PAYEE, 1));
    }

    function steal(uint8 entry, uint8 trick, uint8 kind, bool throughFactory) public {
        IWallet forger = _forgers[kind % 5];
        Call[] memory calls = _one(STRANGER, 1 ether, 0, "");
        bytes memory request;
        if (entry % 5 == 0) {
            IWallet namer = trick % 6 == 0 ? forger : wallet;
            Authorization memory auth = _forge(namer.transferHash(account, _payments, STRANGER, 1, ""), trick, forger);
            request = abi.encodeCall(IAccount.transfer, (_payments, STRANGER, 1, "", auth));
        } else if (entry % 5 == 1) {
            Authorization memory auth = _forge(wallet.batchHash(account, _payments, NEVER, calls), trick, forger);
            request = abi.encodeCall(IAccount.execute, (_payments, NEVER, calls, auth));
        } else if (entry % 5 == 2) {
            bytes32 hash = wallet.keyChangeHash(account, _payments, NEVER, forger.keys());
            Authorization memory auth = _forge(hash, trick, forger);
            request =
                abi.encodeCall(IAccount.changeKeys, (_payments, NEVER, forger.publicKey(), forger.signAsNext(hash), auth));
        } else if (entry % 5 == 3) {
            Authorization memory auth = _forge(wallet.messageHash(account, "permit"), trick, forger);
            bytes4 answer = IERC1271(account).isValidSignature("permit", abi.encode(auth));
            if (answer == IERC1271.isValidSignature.selector) _accepted = true;
            return;
        } else {
            string memory initialize = "initialize((address,string,bool,bytes32,address,bytes32),bytes)";
            request = abi.encodeWithSignature(initialize, forger.keys(), forger.publicKey());
        }
        if (_submit(request, throughFactory)) _accepted = true;
    }

    /// Whatever else the account may answer to.
    function poke(bytes4 selector, bytes calldata data, bool throughFactory) external {
        _submit(bytes.concat(selector, data), throughFactory);
    }

    function assertNothingMoved() external view {
        vm.assertFalse(_accepted);
        vm.assertEq(account.balance, FUNDS - _payments);
        vm.assertEq(_nonce(), _payments);
        vm.assertEq(_keysHash(), wallet.keysHash());
    }

    /// Trick 0 brings the thief's own keys. The others name the account's, sign truly with the stolen key, and fake
    /// the other signature.
    function _forge(bytes32 hash, uint8 trick, IWallet forger) private view returns (Authorization memory auth) {
        trick %= 6;
        if (trick == 0) return forger.sign(hash);
        auth = wallet.sign(hash);
        Authorization memory own = _forgers[0].sign(hash);
        bytes memory fake;
        if (trick == 2) fake = _holdsEcdsa ? _seen.pqSignature : _seen.ecdsaSignature;
        if (trick == 3 || trick == 4) fake = _holdsEcdsa ? own.pqSignature : own.ecdsaSignature;
        if (trick == 5) fake = new bytes(65);
        if (trick == 4) auth.verifierKey = own.verifierKey;
        if (trick == 5 && _holdsEcdsa) auth.verifierKey = new bytes(auth.verifierKey.length);
        if (_holdsEcdsa) auth.pqSignature = fake;
        else auth.ecdsaSignature = fake;
    }

    function _submit(bytes memory request, bool throughFactory) private returns (bool success) {
        if (throughFactory) request = abi.encodeCall(IFactory.createAndCall, (wallet.keys(), wallet.publicKey(), request));
        (success,) = _send(_forgers[0].owner(), throughFactory ? address(factory) : account, request);
    }
}

abstract contract ThiefTest {
    Heist internal heist;

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(heist);
    }

    /// forge-config: default.invariant.fail-on-revert = true
    function invariant_nothingMoves() public view {
        heist.assertNothingMoved();
    }

    function test_everyTrickAtEveryEntryPoint_movesNothing() public {
        for (uint256 i; i < 300; ++i) {
            heist.steal(uint8(i % 5), uint8(i / 5 % 6), uint8(i / 30 % 5), i >= 150);
        }
        heist.assertNothingMoved();
    }
}

contract ThiefOfTheEcdsaKeyTest is ThiefTest {
    function setUp() public {
        heist = Heist(vm.deployCode("Thieves.t.sol:Heist", abi.encode(true)));
    }
}

contract ThiefOfThePostQuantumKeyTest is ThiefTest {
    function setUp() public {
        heist = Heist(vm.deployCode("Thieves.t.sol:Heist", abi.encode(false)));
    }
}
