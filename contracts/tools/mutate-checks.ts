// Compiling once per check would take ten minutes. Instead each check gets a switch, all are compiled together, and
// the block's coinbase says which one is off.

/** A stretch of source, and the text around it that switches it off when `removed(number)` holds. */
export interface Check {
  file: string
  start: number
  end: number
  label: string
  wrap: Wrap
}

type Wrap = (number: number) => [before: string, after: string]

const becomes =
  (value: string): Wrap =>
  (number) => [`(removed(${number}) ? ${value} : (`, '))']
const isSkipped: Wrap = (number) => [`if (!removed(${number})) { `, ' }']
const isFalseInAssembly: Wrap = (number) => [`and(iszero(eq(coinbase(), ${number})), `, ')']
const guardsNothing: Wrap = (number) => [`unguard(${number}) `, ` unguard(${number})`]

/** Whatever stops a call or refuses a signature on a condition, and each reentrancy guard. New ones are found unaided. */
const GUARDS: [RegExp, Wrap][] = [
  [/(?<=\bif \().*(?=\) \{?\s*(revert|return Fault\.[A-Z]))/g, becomes('false')],
  [/\bnonReentrant\b/g, guardsNothing],
]

/** Single terms of a longer condition, calls that check, and the state that later checks rest on, each in «». */
const PARTS: Record<string, [text: string, wrap: Wrap][]> = {
  'Account.sol': [
    [' «keys.validate(publicKey);»', isSkipped],
    ['«next.keys.validate(publicKey);»', isSkipped],
    ['«_requireSigned(next, proof.signedHash, true);»', isSkipped],
    ['proof.signedHash, «true»', becomes('next.keys.signsWithEcdsa()')],
    ['«_requireSigned(auth, signedHash, auth.keys.signsWithEcdsa());»', isSkipped],
    ['«revert InvalidPostQuantumSignature();»', isSkipped],
    ['«auth.keys.hash() == _keysHash()»', becomes('true')],
    ['«!auth.keys.isAnchored()»', becomes('true')],
    ['«auth.check(Hashes.message(hash), auth.keys.signsWithEcdsa()) == KeysLib.Fault.None»', becomes('true')],
    ['«Hashes.message(hash)»', becomes('hash')],
    ['«++_nonce;»', isSkipped],
    ['«_laterKeysHash = nextHash;»', isSkipped],
    ['«anchors[nonce] = keccak256(proof.pqSignature);»', isSkipped],
    ['«minimumGas / 63»', becomes('0')],
    ['+ «CALL_OVERHEAD»', becomes('0')],
    ['«msg.sender == FACTORY» ?', becomes('true')],
  ],
  'AccountFactory.sol': [
    ['«account.code.length != 0»', becomes('false')],
    ['«abi.encodePacked(operation, msg.sender)»', becomes('abi.encodePacked(operation)')],
  ],
  'AccountProxy.sol': [
    ['«msg.value != 0»', becomes('false')],
    ['«iszero(success)»', isFalseInAssembly],
  ],
  'Keys.sol': [
    ['? «isClassical(keys)»', becomes('true')],
    ['«publicKey.length == 0»', becomes('true')],
    ['«!keys.hybrid»', becomes('true')],
    ['hybrid && «keys.verifier == address(0)»', becomes('true')],
    ['«publicKey.length != 0»', becomes('true')],
    ['«keys.publicKeyHash == keccak256(publicKey)»', becomes('true')],
    ['«keys.owner == address(0)»', becomes('false')],
    ['«(keys.verifier == address(0)) != (keys.verifierKeyHash == 0)»', becomes('false')],
    ['«_askVerifier(auth, signedHash)»', becomes('Fault.None')],
    ['«auth.verifierKey.length == 0»', becomes('true')],
    ['«success» &&', becomes('true')],
    ['«answer.length == 32»', becomes('true')],
    ['«bytes32(answer) == IERC7913SignatureVerifier.verify.selector»', becomes('true')],
  ],
  'Hashes.sol': [
    ['«block.chainid», nonce', becomes('31337')],
    ['nonce, «address(this)»', becomes('address(0)')],
    ['«block.chainid», address(this)', becomes('31337')],
    ['block.chainid, «address(this)»', becomes('address(0)')],
  ],
}

export const CHECKED_FILES: string[] = Object.keys(PARTS)

export const SWITCHES = `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

function removed(uint160 number) view returns (bool) {
    return block.coinbase == address(number);
}
`

const UNGUARD = `
    modifier unguard(uint160 number) {
        bytes32 slot = _reentrancyGuardStorageSlot();
        if (removed(number)) assembly ("memory-safe") { tstore(slot, 0) }
        _;
    }
`

export function checksOf(file: string, source: string): Check[] {
  function check(start: number, text: string, wrap: Wrap): Check {
    const label = `${file}:${source.slice(0, start).split('\n').length}  ${text}`
    return { file, start, end: start + text.length, label, wrap }
  }
  const guards = GUARDS.flatMap(([pattern, wrap]) =>
    [...source.matchAll(pattern)].map((match) => check(match.index, match[0], wrap)),
  )
  const parts = PARTS[file]!.map(([marked, wrap]) => {
    const [before = '', text = '', after = ''] = marked.split(/[«»]/)
    const whole = before + text + after
    if (source.split(whole).length !== 2) throw new Error(`${file} must hold "${whole}" once. Update mutate-checks.ts.`)
    return check(source.indexOf(whole) + before.length, text, wrap)
  })
  // A condition comes before its own terms.
  return [...guards, ...parts].sort((a, b) => a.start - b.start || b.end - a.end)
}

/** The source of `file` with a switch on each of its checks. A check's number is its place in `checks`, from 1. */
export function withSwitches(file: string, source: string, checks: readonly Check[]): string {
  const characters = source.split('')
  for (const [i, check] of [...checks.entries()].reverse()) {
    if (check.file !== file) continue
    const [before, after] = check.wrap(i + 1)
    characters[check.start] = before + characters[check.start]
    characters[check.end - 1] += after
  }
  const switched = characters.join('').replace(/(?<=function validate\(.*) pure /, ' view ')
  const complete = switched.includes('unguard(') ? switched.replace(/\}\s*$/, `${UNGUARD}}\n`) : switched
  return `${complete}\nimport {removed} from "./Switches.sol";\n`
}
