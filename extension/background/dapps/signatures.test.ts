import {
  encodeFunctionData,
  erc6492SignatureValidatorByteCode,
  hashMessage,
  isErc6492Signature,
  parseAbi,
  size,
  stringToHex,
} from 'viem'
import { createSiweMessage } from 'viem/siwe'
import { expect, test } from 'vitest'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { PAYEE, send } from '../../tools/testing/wallet.ts'
import { NOTE, permit } from './test/data.ts'
import { connectedSite } from './test/site.ts'

const MAX_INIT_CODE = 49_152
const abi = parseAbi(['function isValidSignature(bytes32, bytes) view returns (bytes4)'])

const askContract = (client, address, message: string, signature) =>
  client.readContract({ address, abi, functionName: 'isValidSignature', args: [hashMessage(message), signature] })

/** Signs a message, typed data and a sign-in, and gives viem's verdicts. */
async function viemAccepts({ site, client, address }, options = {}) {
  const where = { domain: 'shop.example', uri: 'https://shop.example/', version: '1', nonce: 'abcdefgh' } as const
  const signIn = createSiweMessage({ ...where, address, chainId: 31337 })
  const signed = async (method, ...params) => ({
    address,
    signature: await site.approved(method, ...params),
    ...options,
  })
  const plain = await signed('personal_sign', stringToHex('hello'), address)
  expect(await client.verifyMessage({ ...plain, message: 'hullo' })).toBe(false)
  const verdicts = [
    await client.verifyMessage({ ...plain, message: 'hello' }),
    await client.verifyTypedData({ ...(await signed('eth_signTypedData_v4', address, NOTE)), ...NOTE }),
    await client.verifySiweMessage({ ...(await signed('personal_sign', signIn, address)), message: signIn }),
  ]
  return { verdicts, wrapped: isErc6492Signature(plain.signature), bytes: size(plain.signature) }
}

test.each([
  [CLASSICAL_CHOICE, 1184, 608],
  [{ ...DEFAULT_CHOICE, algorithm: 'ML-DSA-44' }, 18_336, 16_448],
  [DEFAULT_CHOICE, 30_720, 28_192],
])('viem accepts the signatures of %o before and after the account exists', async (choice, before, after) => {
  const stage = await connectedSite({ choice })
  expect(await viemAccepts(stage)).toEqual({ verdicts: [true, true, true], wrapped: true, bytes: before })
  expect(await stage.client.getCode({ address: stage.address })).toBeUndefined()

  const { site, address } = stage
  const warnings = async () =>
    (await site.review('eth_signTypedData_v4', address, permit(PAYEE, address, PAYEE, 1n))).warnings
  expect(await warnings()).toEqual([{ code: 'other', text: expect.stringContaining('not on the chain yet') }])
  await stage.user.perform(send())
  expect(await warnings()).toEqual([])
  expect(await viemAccepts(stage)).toEqual({ verdicts: [true, true, true], wrapped: false, bytes: after })
})

test('ML-DSA-87 is too large for a deployless check, which the window says, and passes a direct one', async () => {
  const stage = await connectedSite({ choice: { ...DEFAULT_CHOICE, algorithm: 'ML-DSA-87' } })
  const { site, client, address } = stage
  expect(await viemAccepts(stage)).toEqual({ verdicts: [false, false, false], wrapped: true, bytes: 53_728 })
  await stage.user.perform(send())
  expect(await viemAccepts(stage)).toEqual({ verdicts: [false, false, false], wrapped: false, bytes: 50_560 })

  const { review, approve } = await site.open('personal_sign', 'hello', address)
  expect(review.warnings[0].text).toContain('Many sites will refuse this signature')
  const signature = await approve()
  expect(size(signature) + size(erc6492SignatureValidatorByteCode)).toBeGreaterThan(MAX_INIT_CODE)
  expect(await askContract(client, address, 'hello', signature)).toBe('0x1626ba7e')
  expect(await askContract(client, address, 'hullo', signature)).toBe('0xffffffff')
})

test('an Anchored account signs nothing, and the site hears why', async () => {
  const { site, user, address } = await connectedSite({ choice: { ...DEFAULT_CHOICE, protection: 'anchored' } })
  const { id, review, reject } = await site.open('personal_sign', 'hello', address)
  expect(review.blocker.text).toContain('An Anchored account cannot sign messages')
  await expect(user.ask('dapps.approve', { id })).rejects.toThrow('An Anchored account cannot sign messages')
  expect(await reject()).toMatchObject({ code: 4200 })
})

test('after a rotation the new keys sign, and the signature of the old ones is void', async () => {
  const { site, user, client, address } = await connectedSite()
  const verify = (signature) => client.verifyMessage({ address, message: 'hello', signature })
  const old = await site.approved('personal_sign', 'hello', address)
  expect(await verify(old)).toBe(true)
  await user.perform({ kind: 'rotate', choice: { ...DEFAULT_CHOICE, algorithm: 'ML-DSA-44' } })
  expect([await verify(old), await verify(await site.approved('personal_sign', 'hello', address))]).toEqual([
    false,
    true,
  ])
})

test('viem accepts the signatures of version 2 before it exists, once it pays by Express, and in each epoch', async () => {
  const stage = await connectedSite({ version: 2 })
  const { site, user, client, address } = stage
  const verdicts = [true, true, true]
  expect(await viemAccepts(stage)).toMatchObject({ verdicts, wrapped: true })
  await user.perform(send())
  expect(await viemAccepts(stage)).toMatchObject({ verdicts, wrapped: false })

  const old = await site.approved('personal_sign', 'hello', address)
  await user.perform({ kind: 'rotate', choice: DEFAULT_CHOICE })
  expect(await client.verifyMessage({ address, message: 'hello', signature: old })).toBe(false)
  expect(await viemAccepts(stage)).toMatchObject({ verdicts, wrapped: false })
})

test("a call of version 1 that the account's own signature unlocks is not taken for one that fails", async () => {
  const { site, user, client, address } = await connectedSite({ choice: CLASSICAL_CHOICE })
  await user.perform(send())
  // It passes its calldata back to its caller, and reverts unless the answer is ERC-1271's yes.
  const gate = `0x${'77'.repeat(20)}`
  await client.setCode({
    address: gate,
    bytecode: '0x365f5f3760205f365f335afa505f5160e01c631626ba7e14601e575f5ffd5b00',
  })
  await client.mine({ blocks: 1 })
  const signature = await site.approved('personal_sign', 'hello', address)
  const unlocking = (text) => ({ to: gate, data: encodeFunctionData({ abi, args: [hashMessage(text), signature] }) })
  expect((await site.review('eth_sendTransaction', unlocking('hullo'))).blocker).toMatchObject({ code: 'will-fail' })
  const hash = await site.approved('eth_sendTransaction', unlocking('hello'))
  expect((await client.waitForTransactionReceipt({ hash })).status).toBe('success')
})
