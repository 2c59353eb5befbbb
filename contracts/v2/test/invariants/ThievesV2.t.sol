// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Authorization, Call, OwnerKind, RecoveryTerms, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, DELAY, FUNDS, IFactoryV2, State, STRANGER} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, ACTIONS, Draft, isExpress, Signed} from "../support/IWalletV2.sol";

// What a thief can hold, as bits.
uint256 constant OWNER = 1;
uint256 constant ML_DSA = 2;
uint256 constant DEVICE = 4;
uint256 constant RECOVERY_OWNER = 8;
uint256 constant RECOVERY_ML_DSA = 16;

// The seven actions, a cancellation in both forms, a message in both forms, `initialize` and `finishRecovery`.
uint256 constant ENTRIES = 13;
uint256 constant TRICKS = 8;

interface IHeist {
    function wait(uint32 time) external;
    function recover(bool finishes, bool throughFactory) external;
    function steal(uint8 entry, uint8 trick, bool asRescuer, bool throughFactory) external;
    function assertNothingMoved() external view;
    function accepted() external view returns (bool);
}

/// An account whose owner goes on paying while a thief holds some of its keys and has seen every earlier signature.
/// The fuzzer calls `pay`, `wait`, `steal`, `recover` and `poke` in any order.
contract HeistV2 is AccountV2Test {
    uint256 private _held;
    /// The last Full and the last Express signatures.
    Authorization[2] private _seen;
    uint256 private _payments;
    uint256 private _leaves;
    /// When the thief's recovery could be finished, if one is pending.
    uint256 private _readyAt;
    bool public accepted;

    constructor(uint256 held, OwnerKind kind) {
        _held = held;
        // The heir is the thief, with keys of the same kind, so that it signs the same hashes.
        (rescuer, heir) = (_wallet(kind), _wallet(kind));
        _open(kind);
        pay(false);
        pay(true);
    }

    function pay(bool express) public {
        Draft memory d = _draft(express ? Action.TransferExpress : Action.Transfer);
        d.amount = 1;
        Signed memory signed = wallet.sign(account, d);
        _runs(account, wallet.encode(d, signed));
        _seen[express ? 1 : 0] = signed.auth;
        (_payments, _leaves, _readyAt) = (_payments + 1, _leaves + (express ? 1 : 0), 0);
    }

    /// All heists share the clock. Half of the waits during a recovery end in the last second of its delay.
    function wait(uint32 time) external {
        vm.warp(_readyAt > block.timestamp && time % 2 == 0 ? _readyAt - 1 : block.timestamp + time % (DELAY / 8));
    }

    function steal(uint8 entry, uint8 trick, bool asRescuer, bool throughFactory) public {
        _keepWatch();
        entry %= uint8(ENTRIES);
        if (entry < 9) return _forgeAction(entry, trick, asRescuer, throughFactory);
        bytes memory request = _finish();
        if (entry == 11) {
            request = abi.encodeWithSignature("initialize(bytes32,(bytes32,uint32))", heir.keysHash(), 0, 0);
        }
        if (entry > 10) {
            (bool success,) = _submit(request, throughFactory);
            if (success) accepted = true;
            return;
        }
        bytes32 hash = keccak256("permit");
        Authorization memory auth = (asRescuer ? rescuer : wallet).signMessage(account, hash, 0);
        bytes memory signature = abi.encode(_forge(auth, heir.signMessage(account, hash, 0), trick, asRescuer, false));
        if (entry == 9) request = abi.encodeWithSignature("isValidSignature(bytes32,bytes)", hash, signature);
        else request = abi.encodeWithSignature("isValidSignature(bytes,bytes)", "permit", signature);
        (, bytes memory answer) = _submit(request, false);
        if (bytes4(answer) != 0xffffffff) accepted = true;
    }

    /// The two steps of a recovery, which chance would seldom put in a row.
    function recover(bool finishes, bool throughFactory) external {
        steal(finishes ? 12 : 6, 3, true, throughFactory);
    }

    /// Whatever else the account may answer to.
    function poke(bytes4 selector, bytes calldata data, bool throughFactory) external {
        _keepWatch();
        _submit(bytes.concat(selector, data), throughFactory);
    }

    function assertNothingMoved() external view {
        State memory state = _state();
        vm.assertFalse(accepted);
        vm.assertEq(
            abi.encode(account.balance, state.counter, state.epoch, state.keysHash, state.recovery, state.readyAt),
            abi.encode(FUNDS - _payments, 1 + _payments, 0, wallet.keysHash(), _rescue(), _readyAt)
        );
        vm.assertTrue(state.devices[0].nextLeaf == _leaves && state.devices[1].commitment == 0);
    }

    /// The owner pays, and so cancels, before the thief can act on a delay that is over.
    function _keepWatch() private {
        if (_readyAt != 0 && block.timestamp >= _readyAt) pay(_payments % 2 == 0);
    }

    function _forgeAction(uint256 entry, uint256 trick, bool asRescuer, bool throughFactory) private {
        Draft memory d = _payment(Action(entry < ACTIONS ? entry : entry - 5), STRANGER, 0);
        if (entry >= ACTIONS) (d.calls, d.terms.counter) = (new Call[](0), d.terms.counter + 9);
        if (entry == 2) {
            (d.terms.change, d.terms.slot, d.terms.deviceKeyHash) =
            (SlotChange.Register, 1, keccak256(heir.deviceKey(0)));
        }
        (d.terms.repayment, d.recovery) = (1 ether, RecoveryTerms(heir.keysHash(), 7 days));
        Signed memory signed = (asRescuer ? rescuer : wallet).sign(account, d);
        signed.auth = _forge(signed.auth, heir.sign(account, d).auth, trick, asRescuer, isExpress(d.action));
        (bool success,) = _submit(wallet.encode(d, signed), throughFactory);
        if (!success) return;
        uint256 both = RECOVERY_OWNER | RECOVERY_ML_DSA;
        if (d.action == Action.StartRecovery && _held & both == both) _readyAt = block.timestamp + DELAY;
        else accepted = true;
    }

    /// Keeps the true signatures of the halves that the thief holds, and fakes the others. `own` is the thief's.
    function _forge(Authorization memory auth, Authorization memory own, uint256 trick, bool asRescuer, bool express)
        private
        view
        returns (Authorization memory)
    {
        trick %= TRICKS;
        if (trick == 0) return own;
        if (_held & (asRescuer ? RECOVERY_OWNER : OWNER) == 0) {
            bytes memory fake;
            if (trick == 2) fake = _seen[express ? 1 : 0].ownerSignature;
            if (trick == 3 || trick == 4 || trick == 5) fake = own.ownerSignature;
            if (trick == 5) auth.keys.owner = own.keys.owner;
            if (trick > 5) fake = new bytes(own.ownerSignature.length);
            if (trick == 7) auth.keys.ownerKind = OwnerKind((uint8(auth.keys.ownerKind) + 1) % 3);
            auth.ownerSignature = fake;
        }
        if (_held & (asRescuer ? RECOVERY_ML_DSA : express ? DEVICE : ML_DSA) == 0) {
            bytes memory fake;
            if (trick == 2) fake = _seen[express ? 1 : 0].pqSignature;
            if (trick == 3 || trick == 4 || trick == 5) fake = own.pqSignature;
            if (trick == 4 || trick == 5) auth.verifierKey = own.verifierKey;
            if (trick == 5) auth.keys.verifierKeyHash = own.keys.verifierKeyHash;
            if (trick > 5) {
                // What an all-zero key accepts, at a leaf that is still free.
                fake = new bytes(own.pqSignature.length);
                if (express) (fake[2], fake[3]) = (0x03, 0xff);
            }
            if (trick == 7) auth.verifierKey = new bytes(auth.verifierKey.length);
            auth.pqSignature = fake;
        }
        return auth;
    }

    function _submit(bytes memory request, bool throughFactory) private returns (bool, bytes memory) {
        if (!throughFactory) return _send(account, request);
        return
            _send(address(factory), abi.encodeCall(IFactoryV2.createAndCall, (wallet.keysHash(), _rescue(), request)));
    }
}

abstract contract ThiefTestV2 {
    address[] internal heists;

    function targetContracts() external view returns (address[] memory) {
        return heists;
    }

    /// forge-config: default.evm_version = "osaka"
    /// forge-config: default.invariant.fail-on-revert = true
    /// forge-config: default.invariant.runs = 4
    /// forge-config: default.invariant.depth = 250
    function invariant_nothingMoves() public view {
        for (uint256 i; i < heists.length; ++i) {
            IHeist(heists[i]).assertNothingMoved();
        }
    }

    /// forge-config: default.evm_version = "osaka"
    function test_everyTrickAtEveryEntryPoint_movesNothing() public {
        for (uint256 i; i < heists.length; ++i) {
            IHeist heist = IHeist(heists[i]);
            for (uint256 j; j < ENTRIES * TRICKS * 2; ++j) {
                heist.steal(uint8(j % ENTRIES), uint8(j / ENTRIES % TRICKS), j >= ENTRIES * TRICKS, j % 2 == 0);
            }
            heist.assertNothingMoved();
        }
    }

    function _heist(uint256 held, OwnerKind kind) internal returns (address) {
        return vm.deployCode("ThievesV2.t.sol:HeistV2", abi.encode(held, kind));
    }
}

contract ThiefOfTooFewKeysTest is ThiefTestV2 {
    /// Each key alone, both post-quantum keys, all that a quantum computer breaks, and all that it does not. The
    /// post-quantum keys meet each kind of owner.
    function setUp() public {
        uint256[10] memory thieves = [
            OWNER,
            ML_DSA,
            DEVICE,
            RECOVERY_OWNER,
            RECOVERY_ML_DSA,
            OWNER | RECOVERY_OWNER,
            ML_DSA | DEVICE,
            ML_DSA | DEVICE | RECOVERY_ML_DSA,
            ML_DSA | DEVICE | RECOVERY_ML_DSA,
            ML_DSA | DEVICE | RECOVERY_ML_DSA
        ];
        for (uint256 i; i < thieves.length; ++i) {
            heists.push(_heist(thieves[i], OwnerKind(i % 3)));
        }
    }

    /// The control: the same attempts succeed where the thief holds enough.
    function test_thiefWithTheOwnerAndAPostQuantumKey_passesExactlyItsEntryPoints() public {
        for (uint8 entry; entry < 11; ++entry) {
            bool express = entry == 1 || entry == 3 || entry == 8;
            for (uint256 second = ML_DSA; second <= DEVICE; second *= 2) {
                IHeist heist = IHeist(_heist(OWNER | second, OwnerKind.Key));
                heist.steal(entry, 3, false, false);
                vm.assertTrue(heist.accepted() == (entry != 6 && express == (second == DEVICE)));
            }
        }
    }
}

contract ThiefOfBothRecoveryKeysTest is ThiefTestV2 {
    function setUp() public {
        heists.push(_heist(RECOVERY_OWNER | RECOVERY_ML_DSA, OwnerKind.Key));
    }

    function test_inTheLastSecondOfTheDelay_noEntryPointMovesAnything() public {
        IHeist heist = IHeist(heists[0]);
        uint256 started = block.timestamp;
        heist.recover(false, false);
        heist.wait(0);
        vm.assertEq(block.timestamp, started + DELAY - 1);
        for (uint8 entry; entry < ENTRIES; ++entry) {
            // A new start would only put the end off.
            if (entry != 6) heist.steal(entry, 3, true, false);
        }
        heist.assertNothingMoved();
    }
}
