import { describe, expect, it } from 'vitest'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../../../core/protocol/choice.ts'
import { findingsOf } from './findings.ts'

const FALCON = { protection: 'anchored', algorithm: 'Falcon-512', mode: 'hybrid' }
const [SHEET, NEW_SHEET] = ['0x01', '0x02'].map((keysHash) => ({ keysHash, delay: 30 * 86_400 }))
const THEIRS = { isOwn: false, secondsLeft: 5 }

const keys = (changes = {}) => ({
  choice: DEFAULT_CHOICE,
  owner: 'vault',
  copy: 'phrase',
  phraseSigns: true,
  isFirst: true,
  isOlder: false,
  ...changes,
})
const rule = (changes = {}) => ({ keys: keys(), sheet: null, pending: null, sheetWasUsed: false, ...changes })
const [later, older] = [keys({ isFirst: false }), keys({ isOlder: true })]
const guarded = { keys: keys({ owner: 'passkey' }), sheet: SHEET }

/** By default an account of version 2 from the phrase, whose first keys rule on its one network. */
function find({ here = {}, other = undefined, first = here, account = {}, ...rest }) {
  return findingsOf({
    here: { ...rule(here), chainId: 1, name: 'Here' },
    others: other ? [{ ...rule(other), chainId: 2, name: 'There' }] : [],
    silent: [],
    first: { ...rule(first), pending: undefined },
    account: { version: 2, needsBackup: false, phrase: { number: 1, hasPassphrase: false }, ...account },
    allowances: 0,
    ...rest,
  })
}

it.each([
  ['a new account', {}, 'sheet Here'],
  ['a sheet', { here: { sheet: SHEET } }, 'changeOwner Here'],
  ['a sheet and a passkey', { here: guarded }, null],
  ['those and allowances', { here: guarded, allowances: 2 }, 'allowances Here'],
  ['an unsaved card', { here: guarded, account: { card: 'needed' } }, 'card Here'],
  ['unsaved keys', { account: { version: 1, needsBackup: true } }, 'backup Here'],
  ['a thief elsewhere', { other: { pending: THEIRS }, account: { needsBackup: true } }, 'stopRecovery There'],
  ['a recovery that it cannot stop', { here: guarded, other: { ...guarded, keys: null, pending: THEIRS } }, null],
  ['its own recovery, too early', { here: { keys: null, pending: { isOwn: true, secondsLeft: 5 } } }, null],
  ['its own recovery, due', { here: { keys: null, pending: { isOwn: true, secondsLeft: 0 } } }, 'finishRecovery Here'],
  ['unknown keys', { here: { keys: null }, first: {} }, 'restoreBackup Here'],
  ['an account that came by its sheet', { here: { keys: null, sheet: SHEET } }, 'recover Here'],
  ['version 1', { account: { version: 1 } }, 'move Here'],
  ['a sheet that a thief has used', { here: { ...guarded, sheetWasUsed: true } }, 'sheet Here'],
  ['Classical', { account: { version: 1 }, here: { keys: keys({ choice: CLASSICAL_CHOICE }) } }, 'move Here'],
  ['older keys elsewhere', { here: { keys: later }, other: { keys: older } }, 'rotate There'],
  ['a passkey on one network', { here: guarded, other: { keys: older, sheet: SHEET } }, 'changeOwner There'],
  ['that, and no sheet on the other', { here: guarded, other: { keys: older }, first: {} }, 'sheet There'],
  [
    'a sheet replaced on one network',
    { here: { ...guarded, sheet: NEW_SHEET }, other: guarded, first: guarded },
    'sheet There',
  ],
])('names the next step for %s', (_, situation, expected) => {
  const { step } = find(situation)
  expect(step && `${step.action} ${step.on.name}`).toBe(expected)
})

const [PHRASE, PASSWORD, EXPORT] = [/^Your recovery phrase\.$/, /^Your password/, /exported/]

it.each([
  ['keys of the phrase', {}, [PHRASE, PASSWORD, EXPORT]],
  ['a passphrase', { account: { phrase: { hasPassphrase: true } } }, [/with its passphrase/, PASSWORD, EXPORT]],
  ['imported keys', { here: { keys: keys({ phraseSigns: false }) } }, [PASSWORD, EXPORT]],
  [
    'Anchored keys',
    { here: { keys: keys({ choice: FALCON, copy: 'backup' }) } },
    [PHRASE, PASSWORD, EXPORT, /fee address alone/],
  ],
  ['a passkey', { here: guarded }, [/^Your passkey, together with your recovery phrase/, /sheet alone.*30 days/]],
  ['a passkey that was given up', { here: { keys: later }, first: guarded }, [PHRASE, PASSWORD, EXPORT]],
  [
    'a hardware wallet',
    { here: { keys: keys({ owner: 'hardware', phraseSigns: false }) } },
    [/^Your hardware wallet, together with your password/],
  ],
  ['unknown keys', { here: { keys: null } }, [/does not hold them/]],
])('says what a thief needs with %s', (_, situation, ways) => {
  expect(find(situation).theft.ways).toEqual(ways.map((way) => expect.stringMatching(way)))
})

describe('losses', () => {
  const inFile = { keys: keys({ choice: FALCON, copy: 'backup' }) }
  const withCard = { here: guarded, account: { card: 'saved' } }

  it.each([
    [{}, 'This computer', /from your recovery phrase\.$/, false],
    [{}, 'The recovery phrase', /Without one, the funds are gone for good/, false],
    [{}, 'The backup file', /does not depend/, false],
    [{ here: inFile }, 'This computer', /phrase is not enough/, false],
    [{ here: { keys: later }, first: inFile }, 'This computer', /phrase is not enough/, false],
    [{ here: inFile }, 'The password', /gone for good/, true],
    [{ here: inFile }, 'The backup file', /at once/, false],
    [{ here: { keys: keys({ copy: 'none' }) } }, 'This computer', /not saved a backup file/, true],
    [
      { here: guarded, account: { card: 'needed' } },
      'This computer',
      /not saved the account card, so only the recovery sheet/,
      false,
    ],
    [withCard, 'This computer', /phrase and the account card.*passkey that is kept only/, false],
    [withCard, 'The recovery phrase', /only the recovery sheet.*30 days/, false],
    [withCard, 'The passkey', /only the recovery sheet.*30 days/, false],
    [withCard, 'The recovery sheet', /every network/, false],
    [withCard, 'The account card', /no secret/, false],
    [{ here: { sheet: SHEET }, first: {} }, 'The recovery sheet', /until you do/, false],
  ])('case %#', (situation, thing, outcome, isFinal) => {
    expect(find(situation).losses).toContainEqual({ thing, outcome: expect.stringMatching(outcome), isFinal })
  })

  it('names only things that the account has', () => {
    const things = find({}).losses.map(({ thing }) => thing)
    expect(things).toEqual(['This computer', 'The password', 'The recovery phrase', 'The backup file'])
  })
})

it('says who rules where, and that the first keys and sheet rule everywhere else', () => {
  const first = { keys: older, sheet: SHEET }
  const here = { keys: keys({ owner: 'hardware', isFirst: false }), sheet: NEW_SHEET }
  const asAtFirst = {
    keys: 'The first keys: Enforced, ML-DSA-65 + ECDSA',
    owner: 'A key in this wallet',
    sheet: 'The first sheet, with a delay of 30 days',
    warnings: [/^Older keys/, /^No second device/, /given up elsewhere/].map((text) => expect.stringMatching(text)),
  }
  expect(find({ here, other: first, first }).rulings).toEqual([
    {
      where: 'Here',
      keys: 'Later keys: Enforced, ML-DSA-65',
      owner: 'A hardware wallet',
      sheet: 'One that was set later, with a delay of 30 days',
      warnings: [],
    },
    { where: 'There', ...asAtFirst },
    { where: 'Any network that is not listed', ...asAtFirst },
  ])
})

it('names no owner or sheet in version 1, and warns of weaker first keys', () => {
  const first = { keys: keys({ choice: CLASSICAL_CHOICE, isOlder: true }) }
  expect(find({ account: { version: 1 }, here: { keys: later }, first }).rulings.at(-1)).toMatchObject({
    owner: null,
    sheet: null,
    warnings: ['Older keys still rule here.', 'The ECDSA key alone moves the funds here.'],
  })
})
