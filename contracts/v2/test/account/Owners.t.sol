// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAccountV2 as A} from "../../src/IAccountV2.sol";
import {Keys, OwnerKind, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, FUNDS, STRANGER} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, ACTIONS, Draft, isExpress, Signed} from "../support/IWalletV2.sol";
import {passkeySignature, VERIFIED} from "../support/Passkeys.sol";

/// Forge runs Cancun's rules, which have no P-256 precompile, unless a test asks for Osaka's.
contract OwnersTest is AccountV2Test {
    uint256 private constant SECP256K1_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141;
    uint256 private constant P256_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551;

    function test_everyKindOfOwner_signsEveryAction() public {
        for (uint256 i; i < 3 * ACTIONS; ++i) {
            rescuer = _wallet(OwnerKind(i % 3));
            _open(OwnerKind(i % 3));
            vm.assertEq(abi.encode(A(account).outsideOwner()), abi.encode(wallet.outsideOwner()));
            _runs(_draft(Action(i / 3)));
            vm.assertEq(account.balance, i / 3 < 4 ? FUNDS - 1 ether : FUNDS);
        }
    }

    function test_everyAction_needsBothHalvesFromTheRightKeys() public {
        for (uint256 i; i < 3 * ACTIONS; ++i) {
            if (i % ACTIONS == 0) {
                rescuer = _wallet(OwnerKind(i / ACTIONS));
                _open(OwnerKind(i / ACTIONS));
            }
            Draft memory d = _draft(Action(i % ACTIONS));
            Signed memory signed = _signer(d).sign(account, d);
            Signed memory other = _wallet(OwnerKind(i / ACTIONS)).sign(account, d);
            bytes memory byPq = signed.auth.pqSignature;
            signed.auth.pqSignature = other.auth.pqSignature;
            _refuses(wallet.encode(d, signed), A.InvalidPostQuantumSignature.selector);

            (signed.auth.pqSignature, signed.auth.ownerSignature) = (byPq, other.auth.ownerSignature);
            _refusesOwner(d, signed);
            signed.auth.ownerSignature = "";
            _refusesOwner(d, signed);

            if (isExpress(d.action)) continue;
            bytes4 reason = d.action == Action.StartRecovery ? A.NotRecoveryKeys.selector : A.KeysNotInForce.selector;
            (bool success, bytes memory answer) = _send(account, wallet.encode(d, other));
            vm.assertTrue(!success && bytes4(answer) == reason);
        }
    }

    function test_keys_areInForceOnlyWithEveryField() public {
        _open(OwnerKind.Key);
        Draft memory d = _draft(Action.Batch);
        for (uint256 i; i < 6; ++i) {
            Signed memory signed = wallet.sign(account, d);
            Keys memory keys = signed.auth.keys;
            if (i == 0) keys.ownerKind = OwnerKind.Hardware;
            if (i == 1) keys.owner = STRANGER;
            if (i == 2) keys.algorithm = "ML-DSA-44";
            if (i == 3) keys.publicKeyHash = "other";
            if (i == 4) keys.verifier = lms;
            if (i == 5) keys.verifierKeyHash = "other";
            (bool success, bytes memory answer) = _send(account, wallet.encode(d, signed));
            vm.assertTrue(!success && bytes4(answer) == A.KeysNotInForce.selector);
        }
    }

    function test_zeroOwner_isMatchedByNoBadSignature() public {
        wallet = _wallet(OwnerKind.Key);
        Keys memory keys = wallet.keys();
        keys.owner = address(0);
        string memory types =
            "Keys(uint8 ownerKind,address owner,string algorithm,bytes32 publicKeyHash,address verifier,bytes32 verifierKeyHash)";
        account = factory.create(vm.eip712HashStruct(types, abi.encode(keys)), _rescue());
        Draft memory d = _slotChange(SlotChange.Register, 0);
        Signed memory signed = wallet.sign(account, d);
        (signed.auth.keys, signed.auth.ownerSignature) = (keys, new bytes(65));
        _refusesOwner(d, signed);
    }

    function test_secp256k1_hasOneFormOfSignature() public {
        _open(OwnerKind.Key);
        for (uint256 i; i < 2; ++i) {
            Draft memory d = _draft(Action(i));
            Signed memory signed = wallet.sign(account, d);
            bytes memory good = signed.auth.ownerSignature;
            (uint256 r, uint256 s) = abi.decode(good, (uint256, uint256));
            signed.auth.ownerSignature = abi.encodePacked(r, SECP256K1_ORDER - s, 55 - uint8(good[64]));
            _refusesOwner(d, signed);
            signed.auth.ownerSignature = abi.encode(r, s | (uint256(uint8(good[64]) - 27) << 255));
            _refusesOwner(d, signed);
            signed.auth.ownerSignature = bytes.concat(good, hex"00");
            _refusesOwner(d, signed);
        }
    }

    function test_transfer_isTypedForHardwareAndBareForAKey() public {
        for (uint256 i; i < 4; ++i) {
            (OwnerKind kind, OwnerKind otherKind) = (OwnerKind(i % 2 * 2), OwnerKind(2 - i % 2 * 2));
            _create(_wallet(kind, 50 + i, verifier), _rescue());
            _runs(_slotChange(SlotChange.Register, 0));
            Draft memory d = _draft(Action(i / 2));
            Signed memory signed = _wallet(otherKind, 50 + i, verifier).sign(account, d);
            // Express takes the kind from the submitter, and the slot commits to it.
            if (isExpress(d.action)) _refusesOwner(d, signed);
            signed.auth.keys = wallet.keys();
            _refusesOwner(d, signed);
        }
    }

    function test_passkey_isCheckedInSolidityWithoutThePrecompile() public {
        vm.assertTrue(_checkPasskey() > 200_000);
    }

    /// forge-config: default.evm_version = "osaka"
    function test_passkey_isCheckedByThePrecompile() public {
        vm.assertTrue(_checkPasskey() < 30_000);
    }

    function test_verifier_isAskedOnlyWithTheCommittedKey() public {
        _open(OwnerKind.Key);
        Draft memory d = _draft(Action.Transfer);
        Signed memory signed = wallet.sign(account, d);
        (signed.auth.verifierKey, signed.auth.pqSignature) = (new bytes(51), new bytes(65));
        _refuses(wallet.encode(d, signed), A.UncommittedVerifierKey.selector);
    }

    function test_verifier_mustHaveCode() public {
        _create(_wallet(OwnerKind.Key, 50, address(4)), _rescue());
        _refuses(_draft(Action.Transfer), A.VerifierHasNoCode.selector, abi.encode(4));
    }

    function test_verifier_mustReturnExactlyTheSuccessValue() public {
        bytes memory yes = abi.encode(bytes4(0x024ad318));
        bytes[5] memory answers = [yes, hex"024ad318", bytes.concat(yes, yes), abi.encode(bytes5(0x024ad31801)), yes];
        for (uint256 i; i < 5; ++i) {
            address parrot = vm.deployCode("Mocks.sol:Parrot", abi.encode(i == 0, answers[i]));
            _create(_wallet(OwnerKind.Key, 50, parrot), _rescue());
            if (i < 4) _refuses(_draft(Action.Transfer), A.InvalidPostQuantumSignature.selector);
            else _runs(_draft(Action.Transfer));
        }
    }

    /// Returns what one good assertion costs.
    function _checkPasskey() private returns (uint256 gas) {
        _create(_wallet(OwnerKind.Passkey, 50, verifier), _rescue());
        _runs(_slotChange(SlotChange.Register, 0));
        for (uint256 action; action < 2; ++action) {
            Draft memory d = _draft(Action(action));
            Signed memory signed = wallet.sign(account, d);
            for (uint256 fault; fault < 13; ++fault) {
                signed.auth.ownerSignature = _badAssertion(signed.hash, fault);
                _refusesOwner(d, signed);
            }
            _runs(d);
        }
        bytes memory good = passkeySignature(50, "hash", "webauthn.get", VERIFIED);
        bytes memory question = abi.encodeWithSignature("signer(bytes32,bytes)", bytes32("hash"), good);
        gas = gasleft();
        (, bytes memory answer) = passkeys.staticcall(question);
        gas -= gasleft();
        vm.assertEq(answer, abi.encode(wallet.keys().owner));
    }

    function _badAssertion(bytes32 hash, uint256 fault) private pure returns (bytes memory bad) {
        if (fault == 0) return passkeySignature(50, hash, "webauthn.create", VERIFIED);
        if (fault == 1) return passkeySignature(50, ~hash, "webauthn.get", VERIFIED);
        // Present but not verified, and verified but not present.
        if (fault < 4) return passkeySignature(50, hash, "webauthn.get", fault == 2 ? bytes1(0x01) : bytes1(0x04));
        if (fault == 4) return new bytes(133);
        bad = passkeySignature(50, hash, "webauthn.get", VERIFIED);
        if (fault == 5) return bytes.concat(bad, " ");
        if (fault == 6) {
            assembly ("memory-safe") {
                mstore(add(bad, 128), sub(P256_ORDER, mload(add(bad, 128))))
            }
        } else {
            // The point, r, the two indices, the length of the authenticator data, and the sign count.
            bad[[63, 95, 129, 131, 132, 170][fault - 7]] ^= 0x01;
        }
    }

    function _refusesOwner(Draft memory d, Signed memory signed) private {
        if (isExpress(d.action)) _refuses(account, wallet.encode(d, signed), A.UnknownDevice.selector, abi.encode(0));
        else _refuses(wallet.encode(d, signed), A.InvalidOwnerSignature.selector);
    }
}
