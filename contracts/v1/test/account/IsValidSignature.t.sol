// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {Authorization} from "../../src/Keys.sol";
import {AccountTest, NEVER} from "../support/AccountTest.sol";
import {IWallet, Kind} from "../support/IWallet.sol";
import {vm} from "../Vm.sol";

contract IsValidSignatureTest is AccountTest {
    bytes32 private constant HASH = keccak256("hello");

    function setUp() public {
        _open(Kind.EnforcedHybrid);
    }

    function test_isValidSignature_acceptsAllButAnchoredKeys() public {
        for (uint256 i; i < 5; ++i) {
            _open(Kind(i));
            bool anchored = Kind(i) == Kind.AnchoredHybrid || Kind(i) == Kind.AnchoredSingle;
            vm.assertTrue(_accepts(abi.encode(_signedBy(wallet))) != anchored);
        }
    }

    function test_isValidSignature_needsEverySignatureOfTheMode() public view {
        for (uint256 fault; fault < 5; ++fault) {
            (Authorization memory auth, Authorization memory other) = (_signedBy(wallet), wallet.sign("other"));
            if (fault == 0) auth.ecdsaSignature = "";
            if (fault == 1) auth.ecdsaSignature = other.ecdsaSignature;
            if (fault == 2) auth.pqSignature = "";
            if (fault == 3) auth.pqSignature = other.pqSignature;
            if (fault == 4) (auth.verifierKey, auth.pqSignature) = (new bytes(20), new bytes(65));
            vm.assertTrue(IERC1271(account).isValidSignature(HASH, abi.encode(auth)) == 0xffffffff);
        }
    }

    function test_isValidSignature_refusesASignatureOfTheBareHashOrOfAnotherMessage() public view {
        vm.assertFalse(_accepts(abi.encode(wallet.sign(HASH))));
        vm.assertFalse(_accepts(abi.encode(wallet.sign(wallet.messageHash(account, "other")))));
    }

    function test_isValidSignature_followsTheKeysInForce() public {
        IWallet next = _wallet(Kind.Classical);
        vm.assertFalse(_accepts(abi.encode(_signedBy(next))));
        _runs(wallet.changeKeys(account, 0, NEVER, next));
        vm.assertTrue(_accepts(abi.encode(_signedBy(next))));
        vm.assertFalse(_accepts(abi.encode(_signedBy(wallet))));
    }

    function test_isValidSignature_followsAnUnalignedOffset(uint8 padding) public view {
        bytes memory signature = abi.encodePacked(64 + uint256(padding), new bytes(padding), abi.encode(_signedBy(wallet)));
        vm.assertTrue(_accepts(signature));
    }

    /// Any word may be made to point anywhere, backwards and past the end too. With a false signature none may help.
    function test_isValidSignature_refusesAFalseSignatureUnderAnyOffsetOrLength(uint8 word, int16 near, uint256 far)
        public
        view
    {
        Authorization memory auth = _signedBy(wallet);
        auth.pqSignature = new bytes(65);
        bytes memory signature = abi.encode(auth);
        uint256 index = word % (signature.length / 32);
        uint256[3] memory values = [uint256(int256(near)), uint256(int256(near / 1024) * 32), far];
        for (uint256 i; i < values.length; ++i) {
            _setWord(signature, index, values[i]);
            vm.assertFalse(_accepts(signature));
        }
    }

    function test_isValidSignature_refusesArbitraryBytes(bytes calldata signature) public view {
        vm.assertFalse(_accepts(signature));
        vm.assertFalse(_accepts(""));
    }

    function _signedBy(IWallet signer) private view returns (Authorization memory) {
        return signer.sign(signer.messageHash(account, HASH));
    }

    function _accepts(bytes memory signature) private view returns (bool) {
        bytes memory request = abi.encodeCall(IERC1271.isValidSignature, (HASH, signature));
        (bool success, bytes memory answer) = account.staticcall{gas: 1_000_000}(request);
        return success && bytes4(answer) == IERC1271.isValidSignature.selector;
    }

    function _setWord(bytes memory data, uint256 index, uint256 value) private pure {
        assembly ("memory-safe") {
            mstore(add(add(data, 32), mul(index, 32)), value)
        }
    }
}
