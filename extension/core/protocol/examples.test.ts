import { bytesToHex, hexToBytes, keccak256, parseEther, recoverAddress } from 'viem'
import { mnemonicToAccount } from 'viem/accounts'
import { expect, it, vi } from 'vitest'
import { loadScheme } from '../../../wasm/index.ts'
import { describeVectors } from '../../tools/testing/vectors.ts'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE, KEY_CHOICES } from './choice.ts'
import { deriveKeys, derivePqSeed, generateKeys, phraseSeed } from './derive.ts'
import { transferHash } from './hashes.ts'
import { assertGenuine, isEnforced } from './keys.ts'
import { signTransfer } from './operation.ts'
import { ecdsaSigner, signHash } from './signatures.ts'
import { signerOf } from './signer.ts'
import { accountAddress } from './versions.ts'

const PHRASE = `${'test '.repeat(11)}junk`
const RECEIVER = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'
const HASH = '0xcc5381035fd339959bb2639d643e716b2dc721836a5a37e70d1436817172cd75'
const ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n

it('gives the transfer hash that docs/formats.md defines', () => {
  const parties = { sender: '0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266', receiver: RECEIVER }
  const keys = { algorithm: 'Hybrid-Secp256k1-ML-DSA-65', mode: 'hybrid' }
  expect(
    transferHash({ chainId: 31337n, nonce: 0n, ...parties, ...keys, message: 'rent', amount: parseEther('5') }),
  ).toBe(HASH)
})

it('gives the seed and the key that docs/formats.md defines', async () => {
  const seed = derivePqSeed(await phraseSeed(PHRASE), 'ML-DSA-65', { index: 0, generation: 0 })
  expect(bytesToHex(seed)).toBe('0x3614d3afc86714315a73b035ca975c239ecccf4d58836e2d90db47a1dbc04791')
  const { keys } = await deriveKeys(PHRASE)
  expect(keccak256(keys.publicKey)).toBe('0xc9df089f04c5cc32c3c3f7dbba61040374612814f4ed427a4e03b5162f02a9c7')
  expect(keys.owner).toBe('0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266')
})

it("puts the generation in BIP-44's account field, and the index last", async () => {
  const { keys } = await deriveKeys(PHRASE, { ...CLASSICAL_CHOICE, index: 3, generation: 2 })
  expect(keys.owner).toBe(mnemonicToAccount(PHRASE, { accountIndex: 2, addressIndex: 3 }).address)
})

describeVectors('BIP-39', 'bip39.json', (cases) => {
  it('takes every English phrase, and derives the owner that viem does', async () => {
    for (const { mnemonic } of cases.filter(({ language }) => /english/i.test(language)).slice(0, 24)) {
      expect((await deriveKeys(mnemonic, CLASSICAL_CHOICE)).keys.owner).toBe(mnemonicToAccount(mnemonic).address)
    }
  })
})

it('refuses what cannot be derived', async () => {
  await expect(deriveKeys(PHRASE, { protection: 'anchored', algorithm: 'MAYO-1' })).rejects.toThrow(
    'no standard derivation',
  )
  await expect(deriveKeys(PHRASE, { index: -1 })).rejects.toThrow('index must be a whole number')
  await expect(deriveKeys(PHRASE, { algorithm: 'ECDSA' })).rejects.toThrow('Classical only ECDSA')
})

it('offers the 23 configurations of the paper and 6 Enforced ones', () => {
  expect(KEY_CHOICES.filter(({ protection }) => protection !== 'enforced')).toHaveLength(23)
  expect(KEY_CHOICES).toHaveLength(29)
})

it('gives another address when any part of the first keys differs', async () => {
  const [{ keys }, { keys: other }] = [
    await deriveKeys(PHRASE),
    await deriveKeys(PHRASE, { index: 1, algorithm: 'ML-DSA-44', mode: 'single' }),
  ]
  const addresses = Object.keys(keys).map((field) => accountAddress({ ...keys, [field]: other[field] }))
  expect(new Set([accountAddress(keys), ...addresses]).size).toBe(7)
})

it("believes Enforced only of a known verifier with the key's own expansion", async () => {
  const [{ keys }, { keys: other }] = [await generateKeys(DEFAULT_CHOICE), await generateKeys(DEFAULT_CHOICE)]
  expect(await isEnforced(keys)).toBe(true)
  for (const change of [{ verifier: RECEIVER }, { verifierKeyHash: other.verifierKeyHash }, { publicKey: '0x12' }]) {
    expect(await isEnforced({ ...keys, ...change })).toBe(false)
    await expect(assertGenuine({ ...keys, ...change })).rejects.toThrow('do not match')
  }
})

it('takes only the ECDSA signatures that the chain takes', async () => {
  const signer = await deriveKeys(PHRASE, CLASSICAL_CHOICE)
  const { ecdsa } = await signHash(HASH, signerOf(signer))
  expect([ecdsaSigner(HASH, ecdsa), await recoverAddress({ hash: HASH, signature: ecdsa })]).toEqual(
    Array(2).fill(signer.keys.owner),
  )
  const [r, s, v] = [ecdsa.slice(0, 66), BigInt(`0x${ecdsa.slice(66, 130)}`), hexToBytes(ecdsa)[64]]
  const highS = `${r}${(ORDER - s).toString(16)}${(55 - v).toString(16)}`
  for (const bad of [
    highS,
    `${ecdsa.slice(0, 130)}0${v - 27}`,
    ecdsa.slice(0, 130),
    `${ecdsa}00`,
    `0x${'00'.repeat(64)}1b`,
  ]) {
    expect(ecdsaSigner(HASH, bad)).toBeNull()
  }
})

it.each(['ECDSA', 'ML-DSA-65'])('lets no faulty %s signature leave', async (name) => {
  const signer = await deriveKeys(PHRASE)
  const scheme = await loadScheme(name)
  const { sign } = scheme
  const faulty = vi
    .spyOn(scheme, 'sign')
    .mockImplementation((...args) => sign(...args).map((byte, i) => (i === 40 ? byte ^ 1 : byte)))
  await expect(signHash(HASH, signerOf(signer))).rejects.toThrow(`The ${name} signature failed its own check`)
  faulty.mockRestore()
})

it('limits a message by its bytes', async () => {
  const transfer = { chainId: 1, nonce: 0n, receiver: RECEIVER, amount: 1n, message: 'é'.repeat(1025) }
  await expect(signTransfer(await deriveKeys(PHRASE), transfer)).rejects.toThrow('2050 bytes')
})
