import fc from 'fast-check'
import { bytesToHex, concat, encodeEventTopics, encodeFunctionData, erc20Abi, getAddress, maxUint256 } from 'viem'
import { numberToHex, pad, parseAbi, toFunctionSelector } from 'viem'
import { expect, test } from 'vitest'
import { rightsOfCalls, rightsOfPermit } from './rights.ts'
import { members, NOTE, permit } from './test/data.ts'
import { readTypedData } from './typed-data.ts'

const [ACCOUNT, COIN, DEED, UNKNOWN, SPENDER] = [1, 2, 3, 4, 5].map((n) => `0x${`${n}`.repeat(40)}` as const)
const name = async (contract) => ({
  contract,
  token: null,
  standard: { [COIN]: 'erc20', [DEED]: 'nft' }[contract] ?? null,
})
const right = (contract, limit, until = null) => ({ contract, token: null, spender: SPENDER, limit, until })

const ofCall = (to, data, logs = []) => rightsOfCalls(ACCOUNT, [{ to, data, value: 0n }], [logs], name)
const ofPermit = (data) => rightsOfPermit(readTypedData(data, 31337), name)
const encode = (signature: string, ...args) => encodeFunctionData({ abi: parseAbi([`function ${signature}`]), args })

test('an approval is found under dirty padding and before trailing bytes', async () => {
  const hex = (minLength, maxLength) => fc.uint8Array({ minLength, maxLength }).map((it) => bytesToHex(it))
  const spenders = hex(20, 20).filter((it) => BigInt(it) !== 0n)
  const amounts = fc.oneof(...[2n ** 97n, maxUint256].map((max) => fc.bigInt({ min: 1n, max })))
  const check = async (dirt, spender, amount, tail) => {
    const data = concat([toFunctionSelector('approve(address,uint256)'), dirt, spender, pad(numberToHex(amount)), tail])
    const limit = amount >= 2n ** 96n - 1n ? 'unlimited' : { amount }
    expect(await ofCall(COIN, data)).toEqual([{ ...right(COIN, limit), spender: getAddress(spender) }])
  }
  await fc.assert(fc.asyncProperty(hex(12, 12), spenders, amounts, hex(0, 40), check), { seed: 20, numRuns: 200 })
})

test.each([
  [COIN, ['approve(address,uint256)', SPENDER, 0n], []],
  [UNKNOWN, ['approve(address,uint256)', SPENDER, 0n], [right(UNKNOWN, { amount: 0n })]],
  [DEED, ['approve(address,uint256)', SPENDER, 0n], [right(DEED, { tokenId: 0n })]],
  [COIN, ['increaseAllowance(address,uint256)', SPENDER, 5n], [right(COIN, { amount: 5n })]],
  [DEED, ['setApprovalForAll(address,bool)', SPENDER, true], [right(DEED, 'all')]],
  [DEED, ['setApprovalForAll(address,bool)', SPENDER, false], []],
  [
    UNKNOWN,
    ['approve(address,address,uint160,uint48)', COIN, SPENDER, 2n ** 160n - 1n, 99],
    [right(COIN, 'unlimited', 99n)],
  ],
  [COIN, ['transfer(address,uint256)', SPENDER, 5n], []],
])('the rights of call %#', async (to, [signature, ...args], rights) => {
  expect(await ofCall(to, encode(signature, ...args))).toEqual(rights)
})

test("an approval inside another function shows by the token's event", async () => {
  const log = (address, owner) => ({
    address,
    topics: encodeEventTopics({ abi: erc20Abi, eventName: 'Approval', args: { owner, spender: SPENDER } }),
    data: pad('0x07'),
  })
  const logs = [log(COIN, ACCOUNT), log(COIN, SPENDER), log(UNKNOWN, ACCOUNT)]
  expect(await ofCall(COIN, encode('multicall(bytes[])', []), logs)).toEqual([right(COIN, { amount: 7n })])
})

test('permits of every kind are spending rights, the unlimited ones first', async () => {
  const typed = (verifyingContract, types, message) => ({
    domain: { verifyingContract },
    types: Object.fromEntries(Object.entries(types).map(([type, list]) => [type, members(list)])),
    primaryType: Object.keys(types)[0],
    message,
  })
  expect(await ofPermit(permit(COIN, ACCOUNT, SPENDER, 5n))).toEqual([right(COIN, { amount: 5n })])

  const dai = (allowed) => typed(COIN, { Permit: 'address spender, bool allowed' }, { spender: SPENDER, allowed })
  expect([await ofPermit(dai(true)), await ofPermit(dai(false))]).toEqual([[right(COIN, 'unlimited')], []])

  const batch = {
    PermitBatch: 'PermitDetails[] details, address spender',
    PermitDetails: 'address token, uint160 amount, uint48 expiration',
  }
  const details = [
    { token: UNKNOWN, amount: 3, expiration: 77 },
    { token: COIN, amount: `${2n ** 160n - 1n}`, expiration: 2 ** 48 - 1 },
  ]
  expect(await ofPermit(typed(UNKNOWN, batch, { details, spender: SPENDER }))).toEqual([
    right(COIN, 'unlimited'),
    right(UNKNOWN, { amount: 3n }, 77n),
  ])

  const once = {
    PermitTransferFrom: 'TokenPermissions permitted, address spender, uint256 deadline',
    TokenPermissions: 'address token, uint256 amount',
  }
  const permitted = { permitted: { token: COIN, amount: 4 }, spender: SPENDER, deadline: 88 }
  expect(await ofPermit(typed(UNKNOWN, once, permitted))).toEqual([right(COIN, { amount: 4n }, 88n)])

  const cheque = { TransferWithAuthorization: 'address to, uint256 value, uint256 validBefore' }
  expect(await ofPermit(typed(COIN, cheque, { to: SPENDER, value: 6, validBefore: 66 }))).toEqual([
    right(COIN, { amount: 6n }, 66n),
  ])
  expect(await ofPermit(NOTE)).toEqual([])
})
