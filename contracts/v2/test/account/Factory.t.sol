// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Vm} from "../../../v1/test/Vm.sol";
import {IAccountV2 as A} from "../../src/IAccountV2.sol";
import {OwnerKind, RecoveryTerms, SlotChange} from "../../src/Types.sol";
import {AccountV2Test, FACTORY, FUNDS, IFactoryV2, NEVER, PAYEE, State, STRANGER} from "../support/AccountV2Test.sol";
import {vm} from "../support/Cheats.sol";
import {Action, Draft, Signed} from "../support/IWalletV2.sol";

contract FactoryTest is AccountV2Test {
    string private constant INITIALIZE = "initialize(bytes32,(bytes32,uint32))";
    bytes4 private constant UNSUPPORTED = bytes4(keccak256("UnsupportedChain()"));

    function testFuzz_address_commitsToTheKeysTheRecoveryKeysAndTheDelay(
        bytes32 keysHash,
        bytes32 rescuers,
        uint32 delay
    ) public {
        RecoveryTerms memory recovery = RecoveryTerms(rescuers, rescuers == 0 ? 0 : delay | 2 ** 20);
        bytes32 origin = keccak256(abi.encode(keysHash, recovery));
        bytes32 code = keccak256(vm.getCode("v2/src/AccountProxyV2.sol:AccountProxyV2"));
        account = address(uint160(uint256(keccak256(abi.encodePacked(hex"ff", factory, origin, code)))));
        vm.assertEq(factory.addressOf(keysHash, recovery), account);
        vm.assertEq(factory.create(keysHash, recovery), account);
        State memory state = _state();
        vm.assertEq(abi.encode(state.origin, state.keysHash, state.recovery), abi.encode(origin, keysHash, recovery));
    }

    function test_create_logsTheEthThatCameBeforeAndDoesNothingASecondTime() public {
        account = factory.addressOf("keys", _rescue());
        vm.deal(account, 5);
        uint64 mark = _mine(100, 5000);
        vm.recordLogs();
        factory.create("keys", _rescue());
        _mine(101, 5001);
        vm.assertEq(factory.create("keys", _rescue()), account);
        Vm.Log[] memory logs = vm.getRecordedLogs();
        vm.assertEq(logs.length, 1);
        _assertLog(logs[0], abi.encode(A.Created.selector), abi.encode(bytes32("keys"), _rescue(), 5));
        vm.assertTrue(_state().lastMark == mark && _state().keysMark == 0);
        vm.assertEq(IFactoryV2(vm.deployCode(FACTORY, abi.encode(lms, passkeys))).deployedMark(), _mine(101, 5001));
    }

    function test_create_refusesMalformedRecoveryTerms() public {
        RecoveryTerms[2] memory bad = [RecoveryTerms("keys", 7 days - 1), RecoveryTerms(0, 7 days)];
        for (uint256 i; i < 2; ++i) {
            _refuses(
                address(factory),
                abi.encodeCall(IFactoryV2.create, ("keys", bad[i])),
                A.MalformedRecoveryTerms.selector,
                ""
            );
        }
    }

    function test_firstOperation_createsTheAccountAndShowsItsPublicKeyOnce() public {
        wallet = _wallet(OwnerKind.Key);
        account = factory.addressOf(wallet.keysHash(), _rescue());
        vm.deal(account, FUNDS);
        Draft memory d;
        (d.terms.deadline, d.receiver, d.amount) = (NEVER, PAYEE, 5);
        Signed memory signed = wallet.sign(account, d);
        signed.auth.publicKey = "";
        _refuses(address(factory), _throughFactory(wallet.encode(d, signed)), A.MalformedKeys.selector, "");
        vm.assertEq(account.code.length, 0);

        Vm.Log[] memory logs = _runs(address(factory), _throughFactory(_request(d)));
        _assertLog(
            logs[1], abi.encode(A.KeysShown.selector), abi.encode(_state().origin, wallet.keys(), wallet.publicKey())
        );
        d.terms.counter = 1;
        signed = wallet.sign(account, d);
        signed.auth.publicKey = "";
        vm.assertEq(_runs(account, wallet.encode(d, signed)).length, 1);
        vm.assertEq(PAYEE.balance, 10);
    }

    function test_initialize_runsOnceAndOnlyForTheFactory() public {
        _create(_wallet(OwnerKind.Key), _rescue());
        bytes memory request = abi.encodeWithSignature(INITIALIZE, heir.keysHash(), _rescue());
        _refuses(account, request, A.NotFactory.selector, abi.encode(STRANGER));
        _refuses(factory.implementation(), request, A.NotFactory.selector, abi.encode(STRANGER));
        _refuses(address(factory), _throughFactory(request), A.AlreadyCreated.selector, "");
    }

    function test_implementation_isNobodysAccount() public {
        (wallet, account) = (heir, factory.implementation());
        _refuses(_draft(Action.Transfer), A.KeysNotInForce.selector, abi.encode(heir.keysHash()));
        _refuses(_draft(Action.TransferExpress), A.UnknownDevice.selector, abi.encode(0));
        _refuses(_draft(Action.StartRecovery), A.NotRecoveryKeys.selector, abi.encode(rescuer.keysHash()));
    }

    /// The wallet's gas estimates override these slots.
    function test_storage_hasTheStatusTheKeysTheirMarkAndThenTheDevices() public {
        uint64 mark = _mine(100, 5000);
        _open(OwnerKind.Key);
        _runs(_slotChange(SlotChange.Register, 7));
        vm.assertEq(uint256(vm.load(account, 0)), 2 | uint256(mark) << 72 | 1 << 136 | 1 << 136 + 7 * 12);
        vm.assertEq(vm.load(account, bytes32(uint256(1))), wallet.keysHash());
        vm.assertEq(uint256(vm.load(account, bytes32(uint256(2)))), mark);
        for (uint256 slot; slot < 8; slot += 7) {
            bytes memory word = abi.encodePacked(mark, _state().devices[slot].commitment);
            vm.assertEq(vm.load(account, bytes32(3 + slot)), bytes32(word));
        }
    }

    function test_deployment_needsBothVerifiers() public {
        bytes memory missing = abi.encodeWithSignature("MissingContract(address)", STRANGER);
        vm.assertEq(_deploymentError(STRANGER, passkeys, "cancun"), missing);
        vm.assertEq(_deploymentError(lms, STRANGER, "cancun"), missing);
    }

    function test_deployment_needsThreePrecompiles() public {
        uint8[3] memory precompiles = [1, 2, 5];
        for (uint256 i; i < 3; ++i) {
            vm.mockCall(address(uint160(precompiles[i])), "", new bytes(32));
            vm.assertEq(_deploymentError(lms, passkeys, "cancun"), abi.encodePacked(UNSUPPORTED));
            vm.clearMockedCalls();
        }
    }

    function test_deployment_needsCancun() public {
        vm.assertEq(_deploymentError(lms, passkeys, "shanghai"), "");
    }

    function _throughFactory(bytes memory request) private view returns (bytes memory) {
        return abi.encodeCall(IFactoryV2.createAndCall, (wallet.keysHash(), _rescue(), request));
    }

    function _deploymentError(address itsLms, address itsPasskeys, string memory rules)
        private
        returns (bytes memory reason)
    {
        bytes memory code = bytes.concat(vm.getCode(FACTORY), abi.encode(itsLms, itsPasskeys));
        address made;
        vm.setEvmVersion(rules);
        assembly ("memory-safe") {
            made := create(0, add(code, 32), mload(code))
            reason := mload(0x40)
            mstore(reason, returndatasize())
            returndatacopy(add(reason, 32), 0, returndatasize())
            mstore(0x40, add(reason, 96))
        }
        vm.setEvmVersion("cancun");
        vm.assertEq(made, address(0));
    }
}
