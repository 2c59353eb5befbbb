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

export const becomes =
  (value: string): Wrap =>
  (number) => [`(removed(${number}) ? ${value} : (`, '))']
export const isSkipped: Wrap = (number) => [`if (!removed(${number})) { `, ' }']
export const isFalseInAssembly: Wrap = (number) => [`and(iszero(eq(coinbase(), ${number})), `, ')']
export const isTrueInAssembly: Wrap = (number) => [`or(eq(coinbase(), ${number}), `, ')']
const guardsNothing: Wrap = (number) => [`unguard(${number}) `, ` unguard(${number})`]

/** Whatever stops a call or refuses a signature on a condition, and each reentrancy guard. New ones are found unaided. */
const GUARDS: [RegExp, Wrap][] = [
  [/(?<=\bif \().*(?=\) \{?\s*(revert|return Fault\.[A-Z]))/g, becomes('false')],
  [/\bnonReentrant\b/g, guardsNothing],
]

/** By file: single terms of a longer condition, calls that check, and the state that later checks rest on, each in «». */
export type Parts = Record<string, [text: string, wrap: Wrap][]>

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

export function checksOf(file: string, source: string, marks: Parts[string]): Check[] {
  function check(start: number, text: string, wrap: Wrap): Check {
    const label = `${file}:${source.slice(0, start).split('\n').length}  ${text}`
    return { file, start, end: start + text.length, label, wrap }
  }
  const guards = GUARDS.flatMap(([pattern, wrap]) =>
    [...source.matchAll(pattern)].map((match) => check(match.index, match[0], wrap)),
  )
  const parts = marks.map(([marked, wrap]) => {
    const [before = '', text = '', after = ''] = marked.split(/[«»]/)
    const whole = before + text + after
    if (source.split(whole).length !== 2)
      throw new Error(`${file} must hold "${whole}" once. Update its list of parts.`)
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
  const switched = characters.join('').replace(/\bpure\b/g, 'view')
  const complete = switched.includes('import {ReentrancyGuardTransient}')
    ? switched.replace(/\}\s*$/, `${UNGUARD}}\n`)
    : switched
  return `${complete}\nimport {removed} from "./Switches.sol";\n`
}
