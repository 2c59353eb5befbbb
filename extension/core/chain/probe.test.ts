import { getAddress, numberToHex } from 'viem'
import { describe, expect, it } from 'vitest'
import { deployOddToken } from '../../tools/testing/odd-token.ts'
import { mined, PAYEE, testChain } from '../../tools/testing/wallet.ts'
import { accountState } from './account.ts'
import { latestHeader } from './blocks.ts'
import { connect } from './node.ts'
import { balance, hasCode, heldTokens, isUsed, nonceTest, probe, servedChain } from './probe.ts'
import { contractStatus } from './shared-contracts.ts'

const nobody = (i) => getAddress(numberToHex(0xabc000 + i, { size: 20 }))

it('answers in the shape of the questions, in one request, whatever a contract does', async () => {
  const { client, node } = await testChain({ deploy: false })
  const token = (await deployOddToken(client, PAYEE, { decimals: 0 })).address
  const [reverts, loops, short] = [nobody(1), nobody(2), nobody(3)]
  await client.setCode({ address: reverts, bytecode: '0x60206000fd' })
  await client.setCode({ address: loops, bytecode: '0x5b600056' })
  await client.setCode({ address: short, bytecode: '0x601f6000f3' })
  await mined(client, { to: nobody(4), value: 77n })
  const from = client.account.address
  const questions = {
    chain: servedChain,
    held: [reverts, loops, short, nobody(4), token].map((contract) => heldTokens(contract, PAYEE)),
    payee: { balance: balance(nobody(4)), code: hasCode(nobody(4)), used: isUsed(nobody(4)) },
    others: [hasCode(token), isUsed(nobody(5)), accountState({ address: nobody(5), version: 1 })],
    hasNonce: nonceTest(from),
  }
  const { hasNonce, ...answers } = await probe(connect(node.url), await latestHeader(client), questions, from)
  expect(answers).toEqual({
    chain: 31337,
    held: [null, null, null, null, 1000n],
    payee: { balance: 77n, code: false, used: true },
    others: [true, false, null],
  })
  expect([1, 2, 3].map(hasNonce)).toEqual([false, true, false])
  expect(node.requests).toHaveLength(1)
})

it('splits a list that one creation cannot hold', async () => {
  const { client } = await testChain({ deploy: false })
  await mined(client, { to: nobody(999), value: 5n })
  const questions = Array.from({ length: 1000 }, (_, i) => balance(nobody(i)))
  expect(await probe(client, await latestHeader(client), questions)).toEqual([...Array(999).fill(0n), 5n])
})

it('refuses an answer from an earlier block', async () => {
  const { client, node } = await testChain({ deploy: false })
  await client.mine({ blocks: 3 })
  node.hook = ({ params }) => void (params[1] = '0x2')
  await expect(probe(connect(node.url), await latestHeader(client), [])).rejects.toThrow('is behind')
})

describe('the opcodes of a chain', () => {
  it.each([
    ['london', 'unsupported'],
    ['shanghai', 'unsupported'],
    ['cancun', 'missing'],
  ])('on %s the contracts are %s', async (fork, status) => {
    const { node } = await testChain({ deploy: false, args: ['--hardfork', fork] })
    expect(await contractStatus(connect(node.url))).toBe(status)
  })

  it('are not taken for absent after one refusal', async () => {
    const { node } = await testChain({ deploy: false })
    node.hook = () => (node.requests.length === 2 ? { error: { code: -32000, message: 'busy' } } : undefined)
    expect(await contractStatus(connect(node.url))).toBe('missing')
  })
})
