/** One check taken out of one source file. */
export interface Mutant {
  file: string
  line: number
  removed: string
  source: string
}

/** Whatever stops a call or refuses a signature on a condition, and each reentrancy guard. New ones are found unaided. */
const GUARDS: [RegExp, string][] = [
  [/(?<=\bif \().*(?=\) \{?\s*(revert|return Fault\.[A-Z]))/g, 'false'],
  [/\bnonReentrant\b/g, ''],
]

/** Single terms of a longer condition, calls that check, and the state that later checks rest on. */
const PARTS: Record<string, [text: string, replacement: string][]> = {
  'Account.sol': [
    ['        keys.validate(publicKey);', ''],
    ['next.keys.validate(publicKey);', ''],
    ['_requireSigned(next, proof.signedHash, true);', ''],
    ['proof.signedHash, true', 'proof.signedHash, next.keys.signsWithEcdsa()'],
    ['_requireSigned(auth, signedHash, auth.keys.signsWithEcdsa());', ''],
    ['revert InvalidPostQuantumSignature();', ''],
    ['auth.keys.hash() == _keysHash()', 'true'],
    ['!auth.keys.isAnchored()', 'true'],
    ['auth.check(Hashes.message(hash), auth.keys.signsWithEcdsa()) == KeysLib.Fault.None', 'true'],
    ['Hashes.message(hash)', 'hash'],
    ['++_nonce;', ''],
    ['_laterKeysHash = nextHash;', ''],
    ['anchors[nonce] = keccak256(proof.pqSignature);', '{}'],
    [' + minimumGas / 63', ''],
    [' + CALL_OVERHEAD', ''],
    ['msg.sender == FACTORY ?', 'true ?'],
  ],
  'AccountFactory.sol': [
    ['account.code.length != 0', 'false'],
    ['abi.encodePacked(operation, msg.sender)', 'operation'],
  ],
  'AccountProxy.sol': [['iszero(success)', '0']],
  'Keys.sol': [
    ['isClassical(keys) && publicKey', 'publicKey'],
    [' && publicKey.length == 0', ''],
    [' && !keys.hybrid', ''],
    ['hybrid && keys.verifier == address(0)', 'hybrid'],
    ['publicKey.length != 0 && ', ''],
    [' && keys.publicKeyHash == keccak256(publicKey)', ''],
    [' || keys.owner == address(0)', ''],
    [' || (keys.verifier == address(0)) != (keys.verifierKeyHash == 0)', ''],
    ['return _askVerifier(auth, signedHash);', 'return Fault.None;'],
    ['auth.verifierKey.length == 0', 'true'],
    ['success && ', ''],
    ['answer.length == 32 && ', ''],
    [' && bytes32(answer) == IERC7913SignatureVerifier.verify.selector', ''],
  ],
  'Hashes.sol': [
    ['block.chainid, nonce', 'uint256(31337), nonce'],
    ['block.chainid, address(this)', 'uint256(31337), address(this)'],
  ],
}

export const MUTATED_FILES: string[] = Object.keys(PARTS)

export function mutantsOf(file: string, source: string): Mutant[] {
  const mutant = (at: number, removed: string, replacement: string): Mutant => ({
    file,
    line: source.slice(0, at).split('\n').length,
    removed: removed.trim(),
    source: source.slice(0, at) + replacement + source.slice(at + removed.length),
  })
  const guards = GUARDS.flatMap(([pattern, replacement]) =>
    [...source.matchAll(pattern)].map((match) => mutant(match.index, match[0], replacement)),
  )
  const parts = PARTS[file]!.map(([text, replacement]) => {
    if (source.split(text).length !== 2) throw new Error(`${file} must hold "${text}" once. Update mutate-checks.ts.`)
    return mutant(source.indexOf(text), text, replacement)
  })
  return [...guards, ...parts].sort((a, b) => a.line - b.line)
}
