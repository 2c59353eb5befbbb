// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccountV2 as A} from "../../src/IAccountV2.sol";
import {Authorization, OwnerKind, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, PAYEE, State} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, Draft, isExpress, OPERATIONS, Signed} from "../support/IWalletV2.sol";

contract DevicesTest is AccountV2Test {
    function setUp() public {
        _open(OwnerKind.Key);
    }

    function test_register_ridesOnAnyFullOperationButAKeyChange() public {
        Action[3] memory actions = [Action.Transfer, Action.Batch, Action.ChangeRecovery];
        for (uint8 slot = 1; slot < 4; ++slot) {
            uint64 mark = _mine(100 + slot, 5000 + uint256(slot));
            Draft memory d = _slotChange(SlotChange.Register, slot);
            d.action = actions[slot - 1];
            _runs(d);
            bytes32 hash = keccak256(abi.encode(account, 0, OwnerKind.Key, wallet.keys().owner, d.terms.deviceKeyHash));
            vm.assertEq(abi.encode(_state().devices[slot]), abi.encode(bytes24(hash), mark, 0));
            _runs(_express(slot, 0));
        }
        Draft memory change = _slotChange(SlotChange.Register, 4);
        change.action = Action.ChangeKeys;
        _refuses(change, A.MalformedTerms.selector);
    }

    function test_register_replacesTheKeyInItsSlotAndStartsAtLeafZero() public {
        _runs(_express(0, 500));
        Draft memory d = _slotChange(SlotChange.Register, 0);
        d.terms.deviceKeyHash = keccak256(wallet.deviceKey(9));
        _runs(d);
        _refuses(_express(0, 501), A.UnknownDevice.selector, abi.encode(0));
        d = _express(0, 0);
        d.device = 9;
        _runs(d);
    }

    function test_leaves_onlyRiseAndEndAfterThe1024th() public {
        _runs(_express(0, 0));
        _refuses(_express(0, 0), A.LeafUsed.selector, abi.encode(0, 1));
        _runs(_express(0, 7));
        _refuses(_express(0, 3), A.LeafUsed.selector, abi.encode(3, 8));
        _runs(_express(0, 1023));
        vm.assertEq(_state().devices[0].nextLeaf, 1024);
        _refuses(_express(0, 1023), A.LeafUsed.selector, abi.encode(1023, 1024));
        _refuses(_express(0, 1024), A.InvalidPostQuantumSignature.selector);
        _refuses(_express(0, type(uint32).max), A.InvalidPostQuantumSignature.selector);
    }

    function test_slots_keepTheirLeavesApart() public {
        for (uint8 slot; slot < 8; ++slot) {
            _runs(_slotChange(SlotChange.Register, slot));
            _runs(_express(slot, 1023 - uint32(slot)));
        }
        _runs(_slotChange(SlotChange.Revoke, 3));
        State memory state = _state();
        for (uint256 slot; slot < 8; ++slot) {
            if (slot == 3) vm.assertEq(abi.encode(state.devices[3]), new bytes(96));
            else vm.assertEq(state.devices[slot].nextLeaf, 1024 - slot);
        }
        vm.assertTrue(state.counter == 18 && state.epoch == 0 && !state.closed && state.readyAt == 0);
        _refuses(_express(3, 1023), A.UnknownDevice.selector, abi.encode(3));
    }

    function test_express_needsTheKeyOfTheSlotThatItNames() public {
        _runs(_slotChange(SlotChange.Register, 1));
        Draft memory d = _express(0, 0);
        d.slot = 1;
        _refuses(d, A.UnknownDevice.selector, abi.encode(1));
        d.slot = 2;
        _refuses(d, A.UnknownDevice.selector, abi.encode(2));
        d.slot = 8;
        _refuses(d, A.MalformedExpress.selector);
    }

    function test_express_refusesShortBytesAndAnUnknownKindOfOwner() public {
        _refuses(abi.encodeCall(A.transferExpress, (PAYEE, 1, "", new bytes(1599))), A.MalformedExpress.selector);
        bytes memory express = new bytes(1665);
        express[51] = 0x03;
        _refuses(abi.encodeCall(A.transferExpress, (PAYEE, 1, "", express)), A.MalformedExpress.selector);
    }

    function test_express_cannotCarryAChangeToASlot() public {
        Draft memory d = _slotChange(SlotChange.Register, 1);
        d.action = Action.BatchExpress;
        _refuses(d, A.UnknownDevice.selector, abi.encode(0));
    }

    function test_deviceKey_signsNothingFull() public {
        for (uint256 i = 2; i < OPERATIONS; ++i) {
            if (isExpress(Action(i))) continue;
            Draft memory d = _draft(Action(i));
            Signed memory signed = wallet.sign(account, d);
            Authorization memory device = wallet.sign(account, _draft(Action.BatchExpress)).auth;
            (signed.auth.verifierKey, signed.auth.pqSignature) = (device.verifierKey, device.pqSignature);
            _refuses(wallet.encode(d, signed), A.UncommittedVerifierKey.selector);
        }
    }

    function test_close_emptiesEverySlotAndRefusesRegistrationsUntilOpen() public {
        _runs(_slotChange(SlotChange.Register, 7));
        _runs(_slotChange(SlotChange.Close, 0));
        vm.assertTrue(_state().closed);
        _refuses(_slotChange(SlotChange.Register, 1), A.ExpressClosed.selector);
        _runs(_draft(Action.Transfer));
        _runs(_slotChange(SlotChange.Open, 0));
        vm.assertFalse(_state().closed);
        _refuses(_express(0, 0), A.UnknownDevice.selector, abi.encode(0));
        _refuses(_express(7, 0), A.UnknownDevice.selector, abi.encode(7));
        _runs(_slotChange(SlotChange.Register, 1));
        _runs(_express(1, 0));
    }

    function test_changeToASlot_hasOneSpelling() public {
        for (uint256 i; i < 5; ++i) {
            SlotChange change = SlotChange(i);
            bool namesSlot = change == SlotChange.Register || change == SlotChange.Revoke;
            _refuses(_slotChange(change, namesSlot ? 8 : 1), A.MalformedTerms.selector);
            Draft memory d = _slotChange(change, 0);
            d.terms.deviceKeyHash = change == SlotChange.Register ? bytes32(0) : bytes32("key");
            _refuses(d, A.MalformedTerms.selector);
        }
    }

    /// A one-time key of zero secrets in a tree of zero siblings, which is all that one signature needs.
    function test_express_passesARealLmsSignature() public {
        vm.etch(lms, vm.deployCode("LmsReference.sol:LmsReference").code);
        (bytes memory key,) = _lms(1023, 0);
        Draft memory d = _slotChange(SlotChange.Register, 0);
        d.terms.deviceKeyHash = keccak256(key);
        _runs(d);
        d = _express(0, 1023);
        Signed memory signed = wallet.sign(account, d);
        (signed.auth.verifierKey, signed.auth.pqSignature) = _lms(1023, ~signed.hash);
        _refuses(wallet.encode(d, signed), A.InvalidPostQuantumSignature.selector);
        (, signed.auth.pqSignature) = _lms(1023, signed.hash);
        _runs(account, wallet.encode(d, signed));
        vm.assertEq(_state().devices[0].nextLeaf, 1024);
    }

    function _express(uint8 slot, uint32 leaf) private view returns (Draft memory d) {
        d = _draft(Action.TransferExpress);
        (d.slot, d.device, d.leaf) = (slot, slot, leaf);
    }

    /// RFC 8554's Algorithms 1 and 3, and the way to the root from the last leaf, which is always a right child.
    function _lms(uint32 leaf, bytes32 hash) private pure returns (bytes memory key, bytes memory signature) {
        bytes20 prefix = bytes20(uint160(leaf));
        uint256 digits = uint192(bytes24(sha256(abi.encodePacked(prefix, hex"8181", bytes24(0), hash))));
        uint256 checksum;
        for (uint256 i; i < 48; ++i) {
            checksum += 15 - (digits >> 4 * i) % 16;
        }
        digits = digits << 12 | checksum;
        signature = abi.encodePacked(leaf, uint32(7), bytes24(0));
        bytes memory ends = abi.encodePacked(prefix, hex"8080");
        bytes24 value;
        for (uint16 i; i < 51; ++i) {
            value = 0;
            for (uint8 j; j < 16; ++j) {
                if (j == (digits >> 4 * (50 - i)) % 16) signature = bytes.concat(signature, value);
                if (j < 15) value = bytes24(sha256(abi.encodePacked(prefix, i, j, value)));
            }
            ends = bytes.concat(ends, value);
        }
        value = bytes24(sha256(abi.encodePacked(uint160(1024 + leaf), hex"8282", bytes24(sha256(ends)))));
        for (uint160 node = (1024 + leaf) / 2; node > 0; node /= 2) {
            value = bytes24(sha256(abi.encodePacked(node, hex"8383", bytes24(0), value)));
        }
        key = abi.encodePacked(uint32(11), uint32(7), bytes16(0), value);
        signature = abi.encodePacked(signature, uint32(11), new bytes(240));
    }
}
