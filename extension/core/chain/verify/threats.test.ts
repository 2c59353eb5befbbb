import {
  bytesToHex,
  concat,
  decodeFunctionData,
  encodeFunctionData,
  hexToBytes,
  numberToHex,
  pad,
  parseAbi,
  parseEther,
  size,
  slice,
  zeroHash,
} from 'viem'
import { beforeAll, describe, expect, test } from 'vitest'
import { accountAbi } from '../../../../contracts/dist/abi.ts'
import {
  ANCHORED,
  checksThat,
  CLASSICAL,
  ENFORCED,
  exportedKey,
  receiptOf,
  RECEIVER,
  testAccount,
  withOneKeyStolen,
} from '../../../tools/testing/accounts.ts'
import { startAnvil, type Anvil } from '../../../tools/testing/anvil.ts'
import { operationTransaction } from '../../protocol/calldata.ts'
import { generateKeys } from '../../protocol/derive.ts'
import { buildKeys, verifierKeyOf } from '../../protocol/keys.ts'
import { operationHash } from '../../protocol/operation.ts'
import { portableSignature, signHash } from '../../protocol/signatures.ts'
import { signerOf } from '../../protocol/signer.ts'
import { decodeTlv, encodeTlv, TlvError } from '../../protocol/tlv.ts'
import { VERSION_1 } from '../../protocol/v1.ts'
import { accountAddress } from '../../protocol/versions.ts'
import { deployContracts } from '../deploy.ts'
import { verifyTransaction } from './index.ts'

const BAD_ECDSA = 'the ECDSA signature is not valid'
const BAD_PQ = 'the post-quantum signature is not valid'
const OTHER_KEYS = 'its keys no longer rule the account'
const OTHER_NONCE = 'its nonce is not the next one of the account'
const THIEF = '0x1111111111111111111111111111111111111111'

let anvil: Anvil
/** An Enforced hybrid account, the hash of a payment that it made, and its next payment: signed, and never submitted. */
let account, paid, payment
let stranger

beforeAll(async () => {
  anvil = await startAnvil()
  await deployContracts(anvil.client)
  account = await testAccount(anvil, ENFORCED)
  paid = await account.pay()
  payment = await account.transfer()
  stranger = await generateKeys(ENFORCED)
  return anvil.stop
})

const signedWith = (signatures, operation = payment) => ({
  ...operation,
  signatures: { ...operation.signatures, ...signatures },
})
const altered = (action) => ({ ...payment, action: { ...payment.action, ...action } })
const flipped = (hex, at) => bytesToHex(hexToBytes(hex).map((byte, i) => (i === at ? byte ^ 1 : byte)))

async function failedChecks(hash, publicKey?) {
  const { verdict, operations } = await verifyTransaction(anvil.client, hash, publicKey)
  expect(verdict).toBe('invalid')
  return checksThat('failed', operations[0])
}

test('the payment that the attacks start from is accepted as it is', async () => {
  expect(await account.outcome(payment)).toBe('accepted')
})

describe('Table IV of Raihan and Rahmatulloh', () => {
  test('signature stripping is rejected', async () => {
    expect(await account.outcome(signedWith({ pq: '0x' }))).toBe(BAD_PQ)
    expect(await account.outcome(signedWith({ ecdsa: '0x' }))).toBe(BAD_ECDSA)
    const anchored = await testAccount(anvil, ANCHORED)
    expect(await anchored.outcome(signedWith({ pq: '0x' }, await anchored.transfer()))).toBe(BAD_PQ)
  })

  test('key or algorithm substitution is rejected', async () => {
    const { ownerKey } = account.signer
    for (const choice of [ENFORCED, { ...ENFORCED, algorithm: 'ML-DSA-44' }, ANCHORED, CLASSICAL]) {
      expect(await account.outcome(await account.transfer({}, await generateKeys(choice, ownerKey)))).toBe(OTHER_KEYS)
    }
    expect(await failedChecks(paid, await exportedKey(stranger))).toEqual(['publicKey'])
  })

  test('message tampering is rejected', async () => {
    const { ecdsa, pq } = payment.signatures
    expect(await account.outcome(altered({ message: 'a gift' }))).toBe(BAD_ECDSA)
    expect(await account.outcome(signedWith({ ecdsa: flipped(ecdsa, 40) }))).toBe(BAD_ECDSA)
    expect(await account.outcome(signedWith({ pq: flipped(pq, 1000) }))).toBe(BAD_PQ)
    const order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n
    const highS = numberToHex(order - BigInt(slice(ecdsa, 32, 64)), { size: 32 })
    const twin = concat([slice(ecdsa, 0, 32), highS, ecdsa.endsWith('1b') ? '0x1c' : '0x1b'])
    expect(await account.outcome(signedWith({ ecdsa: twin }))).toBe(BAD_ECDSA)
  })

  test('mode confusion is rejected', async () => {
    const single = { ...account.signer, keys: { ...account.signer.keys, mode: 'single' } }
    const asSingle = await account.transfer({}, single)
    expect(await account.outcome(asSingle)).toBe(OTHER_KEYS)
    expect(await account.outcome(signedWith({ pq: asSingle.signatures.pq }))).toBe(BAD_PQ)

    const singleAccount = await testAccount(anvil, single)
    expect(await singleAccount.outcome(await singleAccount.transfer({}, account.signer))).toBe(OTHER_KEYS)
    expect(await failedChecks(await singleAccount.pay(), await exportedKey(account.signer))).toEqual(['publicKey'])
  })

  test('cross-key mixing, which the paper accepts, is rejected', async () => {
    expect(await account.outcome(await withOneKeyStolen(payment, 'ecdsa', stranger))).toBe(BAD_PQ)
    expect(await account.outcome(await withOneKeyStolen(payment, 'pq', stranger))).toBe(BAD_ECDSA)

    // Anchored, the chain lets it through and the verifier rejects it.
    const anchored = await testAccount(anvil, ANCHORED)
    const hash = await anchored.run(await withOneKeyStolen(await anchored.transfer(), 'ecdsa', stranger))
    expect(await failedChecks(hash)).toEqual(['postQuantum'])

    // Naming both halves makes another account, which half of the victim's public key does not vouch for.
    const keys = await buildKeys(ENFORCED, account.signer.keys.owner, stranger.keys.publicKey)
    expect(accountAddress(keys)).not.toBe(account.address)
    const mixed = await (await testAccount(anvil, { ...stranger, keys, ownerKey: account.signer.ownerKey })).pay()
    const victim = await exportedKey(account.signer)
    expect(await failedChecks(mixed, victim)).toEqual(['publicKey'])
    expect((await verifyTransaction(anvil.client, mixed, decodeTlv(victim).ecdsaPublicKey)).verdict).toBe('unknown')
  })

  test('a replay attack is rejected', async () => {
    const { to, input } = await anvil.client.getTransaction({ hash: paid })
    expect(await account.outcome({ to, data: input })).toBe(OTHER_NONCE)
    const old = await account.transfer({ nonce: 0n })
    expect(await account.outcome({ ...old, nonce: 1n })).toBe(BAD_ECDSA)
  })

  test('a cross-sender replay is rejected, even where the same keys rule', async () => {
    const twin = await testAccount(anvil, CLASSICAL)
    await twin.rotate(account.signer)
    const own = await twin.transfer()
    expect(await twin.outcome(own)).toBe('accepted')
    expect(await twin.outcome(signedWith(payment.signatures, own))).toBe(BAD_ECDSA)
    expect(await twin.outcome(signedWith({ pq: payment.signatures.pq }, own))).toBe(BAD_PQ)
  })

  test('front-running with another receiver or amount is rejected', async () => {
    expect(await account.outcome(altered({ receiver: THIEF }))).toBe(BAD_ECDSA)
    expect(await account.outcome(altered({ amount: parseEther('6') }))).toBe(BAD_ECDSA)
  })

  test('a malicious relayer can submit what was signed, and nothing else', async () => {
    const ownSignatures = await signHash(operationHash(payment), signerOf(stranger))
    expect(await account.outcome(signedWith(ownSignatures))).toBe(BAD_ECDSA)
    expect(await account.outcome(signedWith(await signHash(zeroHash, signerOf(account.signer))))).toBe(BAD_ECDSA)

    const relayed = await testAccount(anvil, ENFORCED)
    const hash = await anvil.client.sendTransaction(await operationTransaction(await relayed.transfer()))
    await receiptOf(anvil, hash)
    const expected = { verdict: 'valid', operations: [{ account: relayed.address, receiver: RECEIVER }] }
    expect(await verifyTransaction(anvil.client, hash)).toMatchObject(expected)
  })

  test('signature forgery is rejected', async () => {
    const { ecdsa, pq } = payment.signatures
    const fakes = (real, other) => [
      pad('0x', { size: size(real) }),
      `0x${'a5'.repeat(size(real))}`,
      slice(real, 0, -1),
      other,
    ]
    for (const fake of fakes(ecdsa, pq)) expect(await account.outcome(signedWith({ ecdsa: fake }))).toBe(BAD_ECDSA)
    const anchored = await testAccount(anvil, ANCHORED)
    for (const fake of fakes(pq, ecdsa)) {
      expect(await account.outcome(signedWith({ pq: fake }))).toBe(BAD_PQ)
      const hash = await anchored.run(signedWith({ pq: fake }, await anchored.transfer()))
      expect(await failedChecks(hash)).toEqual(['postQuantum'])
    }
  })

  test('TLV format manipulation is rejected', async () => {
    const key = await exportedKey(account.signer)
    const signature = hexToBytes(portableSignature(payment.keys, payment.signatures))
    expect(encodeTlv(decodeTlv(signature))).toEqual(signature)
    const manipulations = (tlv) => [
      tlv.with(0, 0x58),
      tlv.with(4, 2),
      Buffer.from(Buffer.from(tlv).toString('latin1').replace('ML-DSA-65', 'ML-DSA-44'), 'latin1'),
      tlv.slice(0, -1),
      Uint8Array.of(...tlv, 0),
    ]
    for (const bytes of manipulations(signature)) expect(() => decodeTlv(bytes)).toThrow(TlvError)
    for (const bytes of manipulations(key)) {
      await expect(verifyTransaction(anvil.client, paid, bytes)).rejects.toThrow(/not a valid hybrid key|no public key/)
    }
  })
})

describe('an Enforced hybrid account', () => {
  test.each([
    ['ECDSA', 'ecdsa', BAD_PQ],
    ['ML-DSA', 'pq', BAD_ECDSA],
  ])('gives a thief of its %s key nothing at any entry point', async (_, half, refusal) => {
    const victim = await testAccount(anvil, ENFORCED)
    // The first round goes through the factory, the second straight to the account.
    for (const paidSoFar of [0n, parseEther('5')]) {
      const attempts = [
        await victim.transfer({ receiver: THIEF }),
        await victim.batch([{ to: THIEF, value: 1n }]),
        await victim.keyChange(stranger),
      ]
      for (const operation of attempts) {
        const transaction = await operationTransaction(await withOneKeyStolen(operation, half, stranger))
        expect(await victim.outcome(transaction)).toBe(refusal)
        expect((await receiptOf(anvil, await victim.broadcast(transaction))).status).toBe('reverted')
      }
      expect(await anvil.client.getBalance({ address: victim.address })).toBe(parseEther('100') - paidSoFar)
      await victim.pay()
    }

    const digest = VERSION_1.hashes.message({ chainId: 31337, account: victim.address }, zeroHash)
    const [real, own] = [await signHash(digest, signerOf(victim.signer)), await signHash(digest, signerOf(stranger))]
    const answerTo = async (signatures) =>
      anvil.client.readContract({
        address: victim.address,
        abi: parseAbi(['function isValidSignature(bytes32, bytes) view returns (bytes4)']),
        args: [zeroHash, await VERSION_1.calldata.erc1271Signature(victim.signer.keys, signatures)],
      })
    expect(await answerTo(real)).toBe('0x1626ba7e')
    expect(await answerTo({ ...own, [half]: real[half] })).toBe('0xffffffff')
  })

  test('refuses a signature for another chain', async () => {
    const { signatures } = await account.transfer({ chainId: 1 })
    expect(await account.outcome(signedWith(signatures))).toBe(BAD_ECDSA)
    expect(await account.outcome(signedWith({ pq: signatures.pq }))).toBe(BAD_PQ)
  })

  test('refuses the signature of one kind of operation for another', async () => {
    const batch = await account.batch([{ to: RECEIVER, value: payment.action.amount }])
    const kinds = [payment, batch, await account.keyChange(stranger)]
    const asMessage = (it) =>
      signHash(
        VERSION_1.hashes.message({ chainId: 31337, account: account.address }, operationHash(it)),
        signerOf(account.signer),
      )
    for (const operation of kinds) {
      const others = kinds.filter((other) => other !== operation).map(({ signatures }) => signatures)
      for (const signatures of [...others, await asMessage(operation)]) {
        expect(await account.outcome(signedWith(signatures, operation))).toBe(BAD_ECDSA)
        expect(await account.outcome(signedWith({ pq: signatures.pq }, operation))).toBe(BAD_PQ)
      }
    }
  })

  test('refuses an expanded key that it did not commit to', async () => {
    const { to, data } = await operationTransaction(await withOneKeyStolen(payment, 'ecdsa', stranger))
    const { functionName, args } = decodeFunctionData({ abi: accountAbi, data })
    const ownKey = await verifierKeyOf(stranger.keys)
    for (const verifierKey of [ownKey, pad('0x', { size: size(ownKey) })]) {
      const swapped = encodeFunctionData({
        abi: accountAbi,
        functionName,
        args: args.with(4, { ...args[4], verifierKey }),
      })
      expect(await account.outcome({ to, data: swapped })).toBe('the account did not commit to this expanded key')
    }
  })
})
