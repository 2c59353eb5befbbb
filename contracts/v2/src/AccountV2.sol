// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC1271} from "@openzeppelin/contracts/interfaces/IERC1271.sol";
import {ERC1155Holder} from "@openzeppelin/contracts/token/ERC1155/utils/ERC1155Holder.sol";
import {IERC721Receiver} from "@openzeppelin/contracts/token/ERC721/IERC721Receiver.sol";
import {ERC721Holder} from "@openzeppelin/contracts/token/ERC721/utils/ERC721Holder.sol";
import {Calls} from "./Calls.sol";
import {Hashes} from "./Hashes.sol";
import {currentMark} from "./Marks.sol";
import {PasskeyVerifier} from "./PasskeyVerifier.sol";
import {Recovery} from "./Recovery.sol";
import {requireRecoverable, requireWellFormed} from "./RecoveryRules.sol";
import {Signatures} from "./Signatures.sol";
import {SLOTS, Status} from "./Status.sol";
import {Authorization, Call, Device, OutsideOwner, OwnerKind, RecoveryTerms, SlotChange, Terms} from "./Types.sol";

/// The code that every `AccountProxyV2` runs. Operations do not nest, so a callee that holds the next signed operation
/// cannot run it in the middle of this one.
contract AccountV2 is Recovery, IERC1271, ERC721Holder, ERC1155Holder {
    bytes4 private constant OLDER_ERC1271 = bytes4(keccak256("isValidSignature(bytes,bytes)"));
    bytes4 private constant REFUSED = 0xffffffff;

    address private immutable FACTORY = msg.sender;

    constructor(address lmsVerifier, PasskeyVerifier passkeyVerifier) Signatures(lmsVerifier, passkeyVerifier) {}

    function initialize(bytes32 keysHash, RecoveryTerms calldata terms) external {
        if (msg.sender != FACTORY) revert NotFactory(msg.sender);
        // The factory forwards any calldata, so being called by it is not enough. No mark is zero.
        if (Status.unwrap(_status) != 0) revert AlreadyCreated();
        _status = _status.withLastMark(currentMark());
        _keysHash = keysHash;
        if (terms.keysHash != 0) _recovery = terms;
        emit Created(keysHash, terms, address(this).balance);
    }

    function transfer(
        Terms calldata signedTerms,
        address receiver,
        uint256 amount,
        string calldata message,
        Authorization calldata auth
    ) external nonReentrant {
        Terms memory terms = signedTerms;
        Status status = _admit(terms, false);
        OwnerKind kind = auth.keys.ownerKind;
        string memory algorithm =
            string.concat(kind == OwnerKind.Passkey ? "Hybrid-P256-" : "Hybrid-Secp256k1-", auth.keys.algorithm);
        (bytes32 signedHash, bytes32 ownerHash) = _transferHashes(terms, kind, algorithm, receiver, amount, message);
        _send(terms, receiver, amount, message, _authorize(status, terms, signedHash, ownerHash, auth));
    }

    function transferExpress(address receiver, uint256 amount, string calldata message, bytes calldata express)
        external
        nonReentrant
    {
        (Terms memory terms, OwnerKind kind) = _unpack(express);
        Status status = _admit(terms, false);
        string memory algorithm =
            kind == OwnerKind.Passkey ? "Hybrid-P256-LMS-SHA256-192" : "Hybrid-Secp256k1-LMS-SHA256-192";
        (bytes32 signedHash, bytes32 ownerHash) = _transferHashes(terms, kind, algorithm, receiver, amount, message);
        _send(terms, receiver, amount, message, _authorizeExpress(status, kind, signedHash, ownerHash, express));
    }

    function execute(Terms calldata signedTerms, Call[] calldata calls, Authorization calldata auth)
        external
        nonReentrant
    {
        Terms memory terms = signedTerms;
        Status status = _admit(terms, calls.length == 0 && terms.change == SlotChange.None);
        bytes32 signedHash = Hashes.batch(Hashes.ofTerms(terms), calls);
        _run(terms, calls, _authorize(status, terms, signedHash, signedHash, auth));
    }

    function executeExpress(Call[] calldata calls, bytes calldata express) external nonReentrant {
        (Terms memory terms, OwnerKind kind) = _unpack(express);
        Status status = _admit(terms, calls.length == 0);
        bytes32 signedHash = Hashes.batch(Hashes.ofTerms(terms), calls);
        _run(terms, calls, _authorizeExpress(status, kind, signedHash, signedHash, express));
    }

    function changeKeys(Terms calldata signedTerms, Authorization calldata next, Authorization calldata auth)
        external
        nonReentrant
    {
        Terms memory terms = signedTerms;
        Status status = _admit(terms, false);
        // The new epoch would empty the slot at once.
        if (terms.change == SlotChange.Register) revert MalformedTerms();
        requireRecoverable(next.keys.ownerKind, _recovery.keysHash);
        _requirePublicKey(next);
        bytes32 keysHash = Hashes.ofKeys(next.keys);
        bytes32 signedHash = Hashes.keyChange(Hashes.ofTerms(terms), keysHash);
        bytes memory proof = _authorize(status, terms, signedHash, signedHash, auth);
        _requireSigned(next, signedHash, signedHash);

        _status = _status.inNextEpoch();
        _keysHash = keysHash;
        _keysMark = currentMark();
        _outsideOwner = _outsideOwnerOf(next);
        emit KeysChanged(terms.counter, next.keys, next.publicKey, next.ownerSignature, next.pqSignature, proof);
        _repay(terms);
    }

    function changeRecovery(Terms calldata signedTerms, RecoveryTerms calldata next, Authorization calldata auth)
        external
        nonReentrant
    {
        Terms memory terms = signedTerms;
        Status status = _admit(terms, false);
        requireWellFormed(next);
        requireRecoverable(auth.keys.ownerKind, next.keysHash);
        bytes32 signedHash = Hashes.recoveryChange(Hashes.ofTerms(terms), next);
        bytes memory proof = _authorize(status, terms, signedHash, signedHash, auth);

        _recovery = next;
        _recoveryMark = currentMark();
        emit RecoveryChanged(terms.counter, next, proof);
        _repay(terms);
    }

    /// `signature` is an ABI-encoded `Authorization` of the root keys over `Message(hash, epoch)`. Anything that does
    /// not decode reverts or is refused.
    function isValidSignature(bytes32 hash, bytes calldata signature) external view returns (bytes4) {
        return _isSigned(hash, signature) ? IERC1271.isValidSignature.selector : REFUSED;
    }

    /// The draft of ERC-1271 that Safe 1.4.1 asks its owners by.
    function isValidSignature(bytes calldata data, bytes calldata signature) external view returns (bytes4) {
        return _isSigned(keccak256(data), signature) ? OLDER_ERC1271 : REFUSED;
    }

    /// Accepts ERC-223 tokens.
    function tokenReceived(address, uint256, bytes calldata) external pure returns (bytes4) {
        return this.tokenReceived.selector;
    }

    /// The same under the name of ERC-223's draft, which tokens of that time still call.
    function tokenFallback(address, uint256, bytes calldata) external pure {}

    function state()
        external
        view
        returns (bytes32, bytes32, uint48, uint64, uint64, uint24, bool, uint256, Device[SLOTS] memory devices)
    {
        Status status = _status;
        for (uint256 i; i < SLOTS; ++i) {
            (bool filled, uint256 nextLeaf) = status.device(i);
            if (filled) devices[i] = Device(_slots[i].commitment, _slots[i].mark, uint16(nextLeaf));
        }
        return (
            _origin(),
            _keysHash,
            status.counter(),
            _keysMark,
            status.lastMark(),
            status.epoch(),
            status.isClosed(),
            _recoveryReadyAt(),
            devices
        );
    }

    function outsideOwner() external view returns (OutsideOwner memory) {
        return _outsideOwner;
    }

    function supportsInterface(bytes4 id) public view override returns (bool) {
        return id == type(IERC1271).interfaceId || id == type(IERC721Receiver).interfaceId || super.supportsInterface(id);
    }

    function _transferHashes(
        Terms memory terms,
        OwnerKind kind,
        string memory algorithm,
        address receiver,
        uint256 amount,
        string calldata message
    ) private view returns (bytes32 signedHash, bytes32 ownerHash) {
        bytes32 termsHash = Hashes.ofTerms(terms);
        signedHash = Hashes.transfer(termsHash, algorithm, receiver, amount, message);
        ownerHash = kind == OwnerKind.Hardware
            ? Hashes.typedTransfer(signedHash, termsHash, receiver, amount, message)
            : signedHash;
    }

    function _send(Terms memory terms, address receiver, uint256 amount, string calldata message, bytes memory proof)
        private
    {
        emit Transferred(terms.counter, receiver, amount, message, proof);
        Calls.make(0, receiver, amount, terms.gas, msg.data[:0]);
        _repay(terms);
    }

    function _run(Terms memory terms, Call[] calldata calls, bytes memory proof) private {
        emit BatchExecuted(terms.counter, calls, proof);
        for (uint256 i; i < calls.length; ++i) {
            Calls.make(i, calls[i].to, calls[i].value, calls[i].gas, calls[i].data);
        }
        _repay(terms);
    }

    function _repay(Terms memory terms) private {
        if (terms.repayment == 0) return;
        Calls.repay(terms.counter, terms.payer == address(0) ? _submitter() : terms.payer, terms.repayment);
    }

    function _isSigned(bytes32 hash, bytes calldata signature) private view returns (bool) {
        Authorization calldata auth;
        assembly ("memory-safe") {
            // Solidity checks every later read against the end of calldata, and no byte of it is trusted.
            auth := add(signature.offset, calldataload(signature.offset))
        }
        bytes32 signedHash = Hashes.message(hash, _status.epoch());
        return Hashes.ofKeys(auth.keys) == _keysHash && _faultOf(auth, signedHash, signedHash) == Fault.None;
    }

    /// The factory appends its own caller to whatever it forwards, and the proxy then appends the origin.
    function _submitter() private view returns (address) {
        return msg.sender == FACTORY ? address(bytes20(msg.data[msg.data.length - 52:])) : msg.sender;
    }
}
