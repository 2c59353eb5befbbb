import { createPublicClient, custom, http, keccak256, numberToHex, stringToHex, zeroAddress, zeroHash } from 'viem'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import {
  ANCHORED,
  checksThat,
  CLASSICAL,
  ENFORCED,
  exportedKey,
  receiptOf,
  testAccount,
  withOneKeyStolen,
} from '../../../tools/testing/accounts.ts'
import { startAnvil, type Anvil } from '../../../tools/testing/anvil.ts'
import { startProxy } from '../../../tools/testing/proxy.ts'
import { operationTransaction } from '../../protocol/calldata.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { verifierKeyOf } from '../../protocol/keys.ts'
import { operationHash } from '../../protocol/operation.ts'
import { signEcdsa } from '../../protocol/signatures.ts'
import { signerOf } from '../../protocol/signer.ts'
import { deployContracts } from '../deploy.ts'
import { accountEvent } from '../events.ts'
import { connect } from '../node.ts'
import { inspectTransaction, verifyOperations, verifyTransaction } from './index.ts'

let anvil: Anvil
beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client)
  return anvil.stop
})

const FALCON = { protection: 'anchored', algorithm: 'Falcon-512', mode: 'single' }
const SMALL = { protection: 'enforced', algorithm: 'ML-DSA-44', mode: 'single' }

const judged = async (hash, client = anvil.client) => (await verifyTransaction(client, hash)).operations[0]

async function proxied(hook) {
  const proxy = await startProxy(anvil.url, { hook })
  onTestFinished(proxy.stop)
  return { proxy, client: connect(proxy.url, { retryDelaysMs: [] }) }
}

/** A thief of the ECDSA key gives an Anchored account keys of his own. */
async function hijack(account) {
  const own = await generateKeys(ANCHORED)
  return account.run(await withOneKeyStolen(await account.keyChange(own), 'ecdsa', own), own)
}

describe('rotation', () => {
  test('along every path between protections, each payment and change still verifies under its own keys', async () => {
    // Each of the nine ordered pairs of protections occurs once.
    const path = [CLASSICAL, CLASSICAL, ANCHORED, FALCON, ENFORCED, SMALL, CLASSICAL, ENFORCED, ANCHORED, CLASSICAL]
    const account = await testAccount(anvil, path[0])
    const done = []
    for (const next of [...path.slice(1), null]) {
      const { signer } = account
      done.push({ signer, hash: await account.pay() })
      if (next) done.push({ signer, hash: await account.rotate(next) })
    }
    for (const [nonce, { signer, hash }] of done.entries()) {
      const { verdict, operations } = await verifyTransaction(anvil.client, hash, await exportedKey(signer))
      expect({ nonce, verdict }).toEqual({ nonce, verdict: 'valid' })
      expect(operations[0]).toMatchObject({ keys: signer.keys, protection: path[nonce >> 1].protection })
    }
    expect((await judged(done[8].hash)).weakerPeriods).toEqual([
      { protection: 'classical', algorithm: 'ECDSA', fromNonce: 0n, untilNonce: 1n },
      { protection: 'classical', algorithm: 'ECDSA', fromNonce: 2n, untilNonce: 3n },
      { protection: 'anchored', algorithm: 'ML-DSA-65', fromNonce: 4n, untilNonce: 5n },
      { protection: 'anchored', algorithm: 'Falcon-512', fromNonce: 6n, untilNonce: 7n },
    ])
    expect((await judged(done.at(-1).hash)).weakerPeriods).toEqual([])
    const withLaterKey = await verifyTransaction(anvil.client, done[0].hash, await exportedKey(account.signer))
    expect(withLaterKey.verdict).toBe('invalid')
  })

  test('a falsely signed key change is invalid, and so is all that follows, but not what came before', async () => {
    const account = await testAccount(anvil, ANCHORED)
    const before = await account.pay()
    const change = await hijack(account)
    const after = await account.pay()
    await account.rotate(SMALL)
    expect((await judged(before)).verdict).toBe('valid')
    expect(checksThat('failed', await judged(change))).toEqual(['postQuantum'])
    for (const hash of [after, await account.pay()]) {
      const { verdict, summary, operations } = await verifyTransaction(anvil.client, hash)
      expect(verdict).toBe('invalid')
      expect(checksThat('failed', operations[0])).toEqual(['keyChanges'])
      expect(summary).toContain('The key change at nonce 1 was not validly signed')
    }
  })

  test("a submitter who swaps the new Anchored keys' signature cannot make anything invalid", async () => {
    const account = await testAccount(anvil, SMALL)
    const next = await generateKeys(ANCHORED)
    const change = await account.keyChange(next)
    const hash = await account.run({ ...change, nextSignatures: { ...change.nextSignatures, pq: '0xbad0' } }, next)
    expect(await judged(hash)).toMatchObject({ verdict: 'valid', warnings: [expect.stringContaining('swapped')] })
    expect(await judged(await account.pay())).toMatchObject({ verdict: 'valid', warnings: [] })
  })

  test('several changes in one block are told apart, also when the keys go away and come back', async () => {
    const account = await testAccount(anvil, ANCHORED)
    const first = account.signer
    const own = await generateKeys(ANCHORED, first.ownerKey)
    const steps = [
      () => account.transfer(),
      async () => withOneKeyStolen(await account.keyChange(own), 'ecdsa', own),
      () => account.transfer({}, own),
      () => account.keyChange(first, own),
      () => account.transfer(),
    ]
    const hashes = []
    await anvil.client.setAutomine(false)
    onTestFinished(() => anvil.client.setAutomine(true))
    for (const sign of steps) {
      hashes.push(await account.broadcast({ ...(await operationTransaction(await sign())), gas: 1_000_000n }))
      account.nonce++
    }
    await anvil.client.mine({ blocks: 1 })
    const results = await Promise.all(hashes.map((hash) => verifyTransaction(anvil.client, hash)))
    expect(new Set(results.map(({ block }) => block.number)).size).toBe(1)
    expect(results.map(({ operations }) => checksThat('failed', operations[0]).join())).toEqual([
      '',
      'postQuantum',
      'keyChanges',
      'keyChanges',
      'keyChanges',
    ])
  })
})

describe('nodes', () => {
  /** As on Arbitrum, the node numbers its blocks otherwise than the contracts see them. */
  function renumbered(shift: bigint) {
    const moved = (number, by) =>
      number === 'latest' ? number : numberToHex(BigInt(number) + by < 0n ? 0n : BigInt(number) + by)
    const back = (item) =>
      item && {
        ...item,
        ...Object.fromEntries(
          ['number', 'blockNumber'].filter((key) => item[key]).map((key) => [key, moved(item[key], shift)]),
        ),
      }
    async function request({ method, params }) {
      if (method === 'eth_getBlockByNumber') params = [moved(params[0], -shift), false]
      if (method === 'eth_getLogs') {
        params = [
          { ...params[0], fromBlock: moved(params[0].fromBlock, -shift), toBlock: moved(params[0].toBlock, -shift) },
        ]
      }
      const result = await anvil.client.request({ method, params })
      if (method === 'eth_blockNumber') return moved(result, shift)
      return Array.isArray(result) ? result.map(back) : typeof result === 'object' ? back(result) : result
    }
    return createPublicClient({ transport: custom({ request }) })
  }

  test('wrong block numbers hide no key change, even if they point at the same keys', async () => {
    const account = await testAccount(anvil, ANCHORED)
    const first = account.signer
    const tick = () => anvil.client.increaseTime({ seconds: 10 })
    const honest = await tick().then(() => account.pay())
    await tick().then(() => hijack(account))
    await tick().then(() => account.rotate(first))
    const hash = await tick().then(() => account.pay())
    // A shift of 2 makes the hint for the change back point at the account's creation.
    for (const shift of [2n, 1_000_000n, -3n]) {
      expect((await judged(honest, renumbered(shift))).verdict).toBe('valid')
      expect(checksThat('failed', await judged(hash, renumbered(shift)))).toEqual(['keyChanges'])
    }
  })

  test('N1 a node with no old state, which serves the logs of one block at a time, is enough', async () => {
    const account = await testAccount(anvil, CLASSICAL)
    await account.pay()
    await anvil.client.mine({ blocks: 20 })
    await account.rotate(ANCHORED)
    await anvil.client.mine({ blocks: 20 })
    const hash = await account.pay()
    await anvil.client.mine({ blocks: 9 })
    const { proxy } = await proxied(({ method, params }) => {
      if (method === 'eth_getLogs' && params[0].fromBlock !== params[0].toBlock) {
        return { error: { code: -32602, message: 'range exceeds limit of 1' } }
      }
      if (/^eth_(call|getCode|getStorageAt)$/.test(method) && params.at(-1) !== 'latest') {
        return { error: { code: -32000, message: 'missing trie node' } }
      }
    })
    const result = await verifyTransaction(createPublicClient({ transport: http(proxy.url) }), hash)
    expect(result).toMatchObject({ verdict: 'valid', block: { confirmations: 10n } })
    expect(proxy.calls('eth_getLogs')).toHaveLength(2)
  })

  test('a node without the old logs gives unknown and no evidence, yet a forgery stays invalid', async () => {
    const account = await testAccount(anvil, CLASSICAL)
    const created = await receiptOf(anvil, await account.pay())
    await anvil.client.increaseTime({ seconds: 10 })
    await account.rotate(ANCHORED)
    const honest = await account.pay()
    const forged = await account.run(
      await withOneKeyStolen(await account.transfer(), 'ecdsa', await generateKeys(ANCHORED)),
    )
    for (const answer of [{ result: [] }, { error: { code: 4444, message: 'pruned history unavailable' } }]) {
      const { client } = await proxied(({ method, params }) =>
        method === 'eth_getLogs' && BigInt(params[0].fromBlock) <= created.blockNumber ? answer : undefined,
      )
      const { verification, evidence } = await inspectTransaction(client, honest)
      expect([verification.verdict, evidence]).toEqual(['unknown', null])
      expect(checksThat('unknown', verification.operations[0])).toEqual(['keyChanges'])
      expect((await judged(forged, client)).verdict).toBe('invalid')
      expect(await judged(created.transactionHash, client)).toMatchObject({ verdict: 'unknown', keys: null })
    }
  })

  test('many operations are judged with no request of their own', async () => {
    const account = await testAccount(anvil, ANCHORED)
    for (let i = 0; i < 4; i++) await account.pay()
    await hijack(account)
    await account.pay()
    const logs = await anvil.client.getLogs({ address: account.address, fromBlock: 0n })
    const events = logs
      .map(accountEvent)
      .filter(({ kind }) => kind !== 'created')
      .reverse()
    const { proxy, client } = await proxied(undefined)
    const verdicts = (await verifyOperations(client, 31337, events)).map(({ verdict }) => verdict)
    expect(verdicts).toEqual(['invalid', 'invalid', 'valid', 'valid', 'valid', 'valid'])
    const forAll = proxy.requests.splice(0).length
    await verifyOperations(client, 31337, events.slice(0, 1))
    expect(proxy.requests).toHaveLength(forAll)
  })
})

describe('keys that the wallet would not make', () => {
  test('are not called Enforced when they name another verifier, or the known one with another key', async () => {
    const honest = await generateKeys(SMALL)
    const alwaysYes = '0x2222222222222222222222222222222222222222'
    // Returns the selector that it was called with, which is ERC-7913's success value.
    await anvil.client.setCode({ address: alwaysYes, bytecode: '0x60045f5f3760205ff3' })
    const lax = await testAccount(anvil, { ...honest, keys: { ...honest.keys, verifier: alwaysYes } })
    const expected = { protection: 'other-verifier', warnings: [expect.stringContaining('not Enforced')] }
    expect(await judged(await lax.pay())).toMatchObject({ ...expected, verdict: 'valid' })
    const unsigned = { ...(await lax.transfer()), signatures: { ecdsa: '0x', pq: '0x01' } }
    expect(await judged(await lax.run(unsigned))).toMatchObject({ ...expected, verdict: 'invalid' })

    // The account publishes the victim's public key, and has the chain check the impostor's.
    const victim = await generateKeys(SMALL)
    const posing = await testAccount(anvil, { ...honest, keys: { ...honest.keys, publicKey: victim.keys.publicKey } })
    const operation = { ...(await posing.transfer({}, honest)), keys: posing.signer.keys }
    const { to, data } = await operationTransaction(operation)
    const [theirs, own] = [await verifierKeyOf(victim.keys), await verifierKeyOf(honest.keys)]
    const hash = await posing.broadcast({ to, data: data.replace(theirs.slice(2), own.slice(2)) })
    await receiptOf(anvil, hash)
    expect(await judged(hash)).toMatchObject({ ...expected, verdict: 'invalid' })
  })

  test.each(['Rainbow-I', 'constructor', ''])('give unknown for the algorithm "%s"', async (algorithm) => {
    const classical = await generateKeys(CLASSICAL)
    const { owner } = classical.keys
    const publicKey = keccak256(stringToHex('a key'))
    const keys = { owner, algorithm, mode: 'hybrid', publicKey, verifier: zeroAddress, verifierKeyHash: zeroHash }
    const account = await testAccount(anvil, { ...classical, keys })
    const operation = { ...(await account.transfer({}, classical)), keys }
    const ecdsa = await signEcdsa(operationHash(operation), signerOf(classical).owner, owner)
    const result = await judged(await account.run({ ...operation, signatures: { ecdsa, pq: '0x01' } }))
    expect(result.verdict).toBe('unknown')
    expect(checksThat('unknown', result)).toEqual(['postQuantum'])
  })
})
