import { keccak256, recoverTransactionAddress, zeroAddress } from 'viem'
import { expect, it, vi } from 'vitest'
import { signTransaction } from '../chain/transactions.ts'
import { DEFAULT_CHOICE } from './choice.ts'
import { generateKeys } from './derive.ts'
import { operationHash, signAction } from './operation.ts'
import { areSignedBy, SelfCheckError, signHash } from './signatures.ts'
import { signerOf } from './signer.ts'

const HASH = keccak256('0x01')
const PLACE = { chainId: 31337, nonce: 0n }
const PAYMENT = { kind: 'transfer', receiver: zeroAddress, amount: 1n, message: '' }

async function watched(choice = DEFAULT_CHOICE) {
  const { keys, owner, postQuantum } = signerOf(await generateKeys(choice))
  return { keys, owner: { sign: vi.fn(owner.sign) }, postQuantum: { sign: vi.fn(postQuantum.sign) } }
}

it('waits for an owner that needs the user, and only then asks the post-quantum half', async () => {
  const signer = await watched()
  let approve
  const approved = new Promise((resolve) => (approve = resolve))
  const slow = { sign: vi.fn((hash, options) => approved.then(() => signer.owner.sign(hash, options))) }
  const signing = signAction({ ...signer, owner: slow }, PLACE, PAYMENT)
  // Another account's whole signing gets through in the meantime.
  await signHash(HASH, await watched())
  expect(slow.sign).toHaveBeenCalledOnce()
  expect(signer.postQuantum.sign).not.toHaveBeenCalled()

  approve()
  const operation = await signing
  expect(await areSignedBy(signer.keys, operationHash(operation), operation.signatures)).toBe(true)
})

it('passes on the refusal of an owner, and asks nobody else', async () => {
  const [signer, next] = [await watched(), await watched()]
  const refusal = new Error('The user declined.')
  signer.owner.sign.mockRejectedValue(refusal)
  const change = { kind: 'keyChange', next: next.keys, deadline: 1n }
  await expect(signAction(signer, PLACE, change, { next })).rejects.toBe(refusal)
  for (const half of [signer.postQuantum, next.owner, next.postQuantum]) expect(half.sign).not.toHaveBeenCalled()
})

it.each(['owner', 'postQuantum'])('throws away whatever the %s half gives that is not its signature', async (half) => {
  const [signer, stranger] = [await watched(), await watched()]
  const good = await signer[half].sign(HASH, {})
  const answers = [
    await stranger[half].sign(HASH, {}),
    await signer[half].sign(keccak256('0x02'), {}),
    good.slice(0, -1),
    good.slice(2),
    '0x',
    undefined,
  ]
  for (const answer of answers) {
    const faulty = { ...signer, [half]: { sign: async () => answer } }
    await expect(signHash(HASH, faulty)).rejects.toBeInstanceOf(SelfCheckError)
  }
})

it('does not ask the owner of single-mode keys', async () => {
  const signer = await watched({ ...DEFAULT_CHOICE, mode: 'single' })
  expect((await signHash(HASH, signer)).ecdsa).toBe('0x')
  expect(signer.owner.sign).not.toHaveBeenCalled()
})

it('signs a transaction only as the address that is to pay', async () => {
  const [{ keys, owner }, stranger] = [await watched(), await watched()]
  const fees = { type: 'legacy', maxPrice: 1n }
  const transaction = { to: zeroAddress, value: 0n, data: '0x', chainId: 31337, nonce: 0, gas: 21_000n, fees }
  const { raw } = await signTransaction(transaction, keys.owner, owner)
  expect(await recoverTransactionAddress({ serializedTransaction: raw })).toBe(keys.owner)
  await expect(signTransaction(transaction, keys.owner, stranger.owner)).rejects.toBeInstanceOf(SelfCheckError)
})
