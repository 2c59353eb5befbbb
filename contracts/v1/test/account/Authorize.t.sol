// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC7913SignatureVerifier} from "@openzeppelin/contracts/interfaces/IERC7913.sol";
import {IAccount} from "../../src/IAccount.sol";
import {Authorization} from "../../src/Keys.sol";
import {AccountTest, PAYEE, STRANGER} from "../support/AccountTest.sol";
import {IWallet, Kind} from "../support/IWallet.sol";
import {vm} from "../Vm.sol";

/// The gate that every operation passes, tried through `transfer`.
contract AuthorizeTest is AccountTest {
    uint256 private constant CURVE_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141;
    bytes4 private constant SUCCESS = IERC7913SignatureVerifier.verify.selector;
    bytes4 private constant BAD_ECDSA = IAccount.InvalidEcdsaSignature.selector;
    bytes4 private constant BAD_PQ = IAccount.InvalidPostQuantumSignature.selector;

    function test_anyoneMaySubmit_unlessTheKeysAreAnchored(uint8 any) public {
        Kind kind = _kind(any);
        _open(kind);
        (bool success,) = _send(STRANGER, account, wallet.transfer(account, 0, PAYEE, 1));
        vm.assertTrue(success != (kind == Kind.AnchoredHybrid || kind == Kind.AnchoredSingle));
    }

    function test_anchored_revertsWhenTheOwnerIsOnlyTheOriginOrASuffix() public {
        _open(Kind.AnchoredSingle);
        address owner = wallet.owner();
        bytes memory operation = abi.encodePacked(wallet.transfer(account, 0, PAYEE, 1), owner);
        vm.prank(STRANGER, owner);
        (, bytes memory reason) = account.call(operation);
        vm.assertEq(reason, abi.encodeWithSelector(IAccount.NotOwner.selector, STRANGER));
    }

    function test_anchored_recordsAFalsePostQuantumSignatureWithoutCheckingIt() public {
        Authorization memory auth = _signed(Kind.AnchoredHybrid);
        auth.pqSignature = "false";
        _runs(_payment(auth));
        vm.assertEq(IAccount(account).anchors(0), keccak256("false"));
    }

    function test_reverts_whenTheKeysAreNotTheAccounts() public {
        _open(_wallet(Kind.EnforcedHybrid, 1, 2, verifier));
        // The same secrets under every weaker form, then the same owner with another post-quantum key.
        for (uint256 i = 1; i <= 5; ++i) {
            IWallet other = _wallet(_kind(i), 1, i == 5 ? 3 : 2, verifier);
            bytes memory reason = abi.encodeWithSelector(IAccount.KeysNotInForce.selector, other.keysHash());
            _refuses(other.transfer(account, 0, PAYEE, 1), reason);
        }
    }

    function test_reverts_whenEcdsaSignatureIsMissingOrFromAnotherKey() public {
        for (uint256 kind; kind < 5; kind += 2) {
            Authorization memory auth = _signed(Kind(kind));
            auth.ecdsaSignature = _wallet(Kind.Classical).sign(_paymentHash()).ecdsaSignature;
            _refuses(_payment(auth), BAD_ECDSA);
            auth.ecdsaSignature = "";
            _refuses(_payment(auth), BAD_ECDSA);
        }
    }

    function test_reverts_whenEcdsaSignatureIsInAnotherForm() public {
        Authorization memory auth = _signed(Kind.Classical);
        bytes memory good = auth.ecdsaSignature;
        (uint256 r, uint256 s) = abi.decode(good, (uint256, uint256));
        uint8 parity = uint8(good[64]) - 27;
        bytes[5] memory forms = [
            abi.encodePacked(r, CURVE_ORDER - s, 28 - parity),
            abi.encodePacked(r, s | (uint256(parity) << 255)),
            abi.encodePacked(r, s, parity),
            abi.encodePacked(good, hex"00"),
            new bytes(65)
        ];
        for (uint256 i; i < forms.length; ++i) {
            auth.ecdsaSignature = forms[i];
            _refuses(_payment(auth), BAD_ECDSA);
        }
    }

    function test_reverts_whenAnyBitOfEitherSignatureIsFlipped(bool ecdsa, uint16 bit) public {
        Authorization memory auth = _signed(Kind.EnforcedHybrid);
        (ecdsa ? auth.ecdsaSignature : auth.pqSignature)[(bit / 8) % 65] ^= bytes1(uint8(1 << (bit % 8)));
        _refuses(_payment(auth), ecdsa ? BAD_ECDSA : BAD_PQ);
    }

    function test_reverts_whenPostQuantumSignatureIsMissing() public {
        for (uint256 kind; kind < 4; ++kind) {
            Authorization memory auth = _signed(Kind(kind));
            auth.pqSignature = "";
            _refuses(_payment(auth), BAD_PQ);
        }
    }

    function test_reverts_whenPostQuantumSignatureIsFromAnotherKey() public {
        for (uint256 kind; kind < 2; ++kind) {
            Authorization memory auth = _signed(Kind(kind));
            auth.pqSignature = _wallet(Kind(kind)).sign(_paymentHash()).pqSignature;
            _refuses(_payment(auth), BAD_PQ);
        }
    }

    function test_reverts_whenAPartThatTheKeysDoNotUseIsNotEmpty() public {
        _open(Kind.EnforcedSingle);
        _refuses(_payment(wallet.signAsNext(_paymentHash())), BAD_ECDSA);

        Authorization memory auth = _signed(Kind.Classical);
        auth.pqSignature = "extra";
        _refuses(_payment(auth), BAD_PQ);

        auth = _signed(Kind.AnchoredHybrid);
        auth.verifierKey = "extra";
        _refuses(_payment(auth), IAccount.UncommittedVerifierKey.selector);
    }

    function test_reverts_whenTheVerifierKeyIsAllZeroThoughTheVerifierWouldAccept() public {
        Authorization memory auth = _signed(Kind.EnforcedSingle);
        (auth.verifierKey, auth.pqSignature) = (new bytes(auth.verifierKey.length), new bytes(65));
        bytes4 answer = IERC7913SignatureVerifier(verifier).verify(auth.verifierKey, _paymentHash(), auth.pqSignature);
        vm.assertTrue(answer == SUCCESS);
        _refuses(_payment(auth), IAccount.UncommittedVerifierKey.selector);
    }

    function test_reverts_whenAnyByteOfTheVerifierKeyIsAlteredOrAdded(uint8 place) public {
        Authorization memory auth = _signed(Kind.EnforcedHybrid);
        uint256 at = place % (auth.verifierKey.length + 1);
        if (at == auth.verifierKey.length) auth.verifierKey = bytes.concat(auth.verifierKey, hex"00");
        else auth.verifierKey[at] ^= 0x01;
        _refuses(_payment(auth), IAccount.UncommittedVerifierKey.selector);
    }

    function test_reverts_whenTheVerifierIsTheIdentityPrecompileOrHasNoCode() public {
        address[2] memory empty = [address(4), STRANGER];
        for (uint256 i; i < empty.length; ++i) {
            _open(_wallet(Kind.EnforcedSingle, 1, 2, empty[i]));
            bytes memory reason = abi.encodeWithSelector(IAccount.VerifierHasNoCode.selector, empty[i]);
            _refuses(wallet.transfer(account, 0, PAYEE, 1), reason);
        }
    }

    function test_reverts_unlessTheVerifierReturnsExactlyTheSuccessWord() public {
        _refuses(_underParrot(true, abi.encode(SUCCESS)), BAD_PQ);
        _refuses(_underParrot(false, ""), BAD_PQ);
        _refuses(_underParrot(false, abi.encodePacked(SUCCESS)), BAD_PQ);
        _refuses(_underParrot(false, abi.encode(SUCCESS, 0)), BAD_PQ);
        _refuses(_underParrot(false, abi.encodePacked(SUCCESS, uint224(1))), BAD_PQ);
        _runs(_underParrot(false, abi.encode(SUCCESS)));
    }

    function test_tooLittleGas_neverPassesForAValidSignature(uint16 gas) public {
        Authorization memory auth = _signed(Kind.EnforcedSingle);
        auth.pqSignature[0] ^= 0x01;
        (bool success,) = account.call{gas: gas}(_payment(auth));
        vm.assertFalse(success);
    }

    function _signed(Kind kind) private returns (Authorization memory) {
        _open(kind);
        return wallet.sign(_paymentHash());
    }

    function _underParrot(bool reverts, bytes memory answer) private returns (bytes memory) {
        _open(_wallet(Kind.EnforcedSingle, 1, 2, vm.deployCode("Mocks.sol:Parrot", abi.encode(reverts, answer))));
        return wallet.transfer(account, 0, PAYEE, 1);
    }
}
