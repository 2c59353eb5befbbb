// OpenZeppelin's own accounts, on Anvil. The EntryPoint is only impersonated: the tests call `validateUserOp` from its address.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  bytesToHex,
  concat,
  encodeAbiParameters,
  encodeFunctionData,
  hexToBytes,
  keccak256,
  parseEther,
  size,
  slice,
  zeroHash,
} from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { hashMessage as hashErc7739Message } from 'viem/experimental/erc7739'
import { hashMessage } from 'viem/utils'
import { beforeAll, describe, expect, it } from 'vitest'
import { deployContracts } from '../../../extension/core/chain/deploy.ts'
import { ERC7913_ADAPTER, erc7913Signature, erc7913Signer } from '../../../extension/core/protocol/erc7913.ts'
import { receiptOf } from '../../../extension/tools/testing/accounts.ts'
import { startAnvil } from '../../../extension/tools/testing/anvil.ts'
import { loadScheme } from '../../../wasm/index.ts'
import { abis } from '../../dist/published.ts'
import { contractsDir, forge } from '../../tools/foundry.ts'

const [ACCEPTED, REFUSED] = ['0x024ad318', '0xffffffff']
const HASH = keccak256('0x01')
const docs = readFileSync(join(contractsDir, '../docs/contracts.md'), 'utf8')

let anvil, client
beforeAll(async () => {
  anvil = await startAnvil()
  client = anvil.client
  expect(forge(['build', '--quiet', 'test/support/OzAccounts.sol'], 'openzeppelin')).toBe(0)
  await deployContracts(client, { versions: [1] })
  await receiptOf(anvil, await client.sendTransaction(ERC7913_ADAPTER.deployment))
  return anvil.stop
})

/** Keys and signatures are seeded, so that the gas is the same in every run. */
async function keysOf(algorithm, seed = 1) {
  const scheme = await loadScheme(algorithm)
  const { publicKey, secretKey } = scheme.keygen(new Uint8Array(32).fill(seed))
  const bare = (hash) => bytesToHex(scheme.sign(hexToBytes(hash), secretKey, { rnd: new Uint8Array(32) }))
  const sign = (hash) => erc7913Signature(algorithm, publicKey, bare(hash))
  return { publicKey, signer: await erc7913Signer(algorithm, publicKey), bare, sign }
}

async function deployAccount(name, argument) {
  const { abi, bytecode } = JSON.parse(
    readFileSync(join(contractsDir, '../.cache/openzeppelin/out/OzAccounts.sol', `${name}.json`), 'utf8'),
  )
  const hash = await client.deployContract({ abi, bytecode: bytecode.object, args: [argument] })
  const address = (await receiptOf(anvil, hash)).contractAddress
  const read = (functionName, ...args) => client.readContract({ address, abi, functionName, args })
  const entryPoint = await read('entryPoint')
  function validation(signature) {
    const empty = {
      initCode: '0x',
      callData: '0x',
      paymasterAndData: '0x',
      accountGasLimits: zeroHash,
      gasFees: zeroHash,
    }
    const args = [{ ...empty, sender: address, nonce: 0n, preVerificationGas: 0n, signature }, HASH, 0n]
    return { account: entryPoint, to: address, data: encodeFunctionData({ abi, functionName: 'validateUserOp', args }) }
  }
  const accepts = async (signature) => (await client.call(validation(signature))).data === zeroHash
  return { address, entryPoint, read, validation, accepts }
}

const verify = (key, signature) =>
  client.readContract({
    address: ERC7913_ADAPTER.address,
    abi: abis.erc7913Verifier,
    functionName: 'verify',
    args: [key, HASH, signature],
  })
const flipped = (hex, at) => bytesToHex(hexToBytes(hex).map((byte, i) => (i === at ? byte ^ 1 : byte)))

// Other people's accounts store this address, so the adapter is frozen as the accounts are.
it('stands at the address that the docs give', async () => {
  expect(await client.getCode({ address: ERC7913_ADAPTER.address })).toBeDefined()
  expect(ERC7913_ADAPTER.address).toBe('0x8b438602eb1bfD205BeED6adbD01431AAd6A6416')
  expect(docs).toContain(ERC7913_ADAPTER.address)
})

describe.each(['ML-DSA-44', 'ML-DSA-65', 'ML-DSA-87'])('%s', (algorithm) => {
  let keys, account, signature
  beforeAll(async () => {
    keys = await keysOf(algorithm)
    account = await deployAccount('OzAccount', keys.signer)
    signature = await keys.sign(HASH)
  })

  it('validates a user operation under a signer of 52 bytes, for the gas that the docs give', async () => {
    expect([await account.read('signer'), size(keys.signer)]).toEqual([keys.signer, 52])
    expect(await account.accepts(signature)).toBe(true)
    await client.impersonateAccount({ address: account.entryPoint })
    await client.setBalance({ address: account.entryPoint, value: parseEther('1') })
    const hash = await client.sendTransaction({ ...account.validation(signature), gas: 5_000_000n })
    const { gasUsed } = await receiptOf(anvil, hash)
    expect(docs.split('\n').find((line) => line.startsWith(`| ${algorithm} `) && !line.includes('0x'))).toContain(
      gasUsed.toLocaleString('en'),
    )
  })

  it('signs a message through ERC-1271, for that account only', async () => {
    const other = await deployAccount('OzAccount', keys.signer)
    const verifierDomain = { name: 'OzAccount', version: '1', chainId: 31337, verifyingContract: account.address }
    const signed = await keys.sign(hashErc7739Message({ message: 'Hello', verifierDomain }))
    expect(await account.read('isValidSignature', hashMessage('Hello'), signed)).toBe('0x1626ba7e')
    expect(await account.read('isValidSignature', hashMessage('Hullo'), signed)).toBe(REFUSED)
    expect(await other.read('isValidSignature', hashMessage('Hello'), signed)).toBe(REFUSED)
  })

  it('refuses other keys, other hashes and malformed signatures, and never reverts on them', async () => {
    const stranger = await keysOf(algorithm, 2)
    const keyLength = size(signature) - size(keys.bare(HASH))
    const wrong = {
      "a stranger's key and signature": await stranger.sign(HASH),
      "a stranger's signature": await erc7913Signature(algorithm, keys.publicKey, stranger.bare(HASH)),
      'another parameter set': await (await keysOf(algorithm === 'ML-DSA-44' ? 'ML-DSA-65' : 'ML-DSA-44')).sign(HASH),
      'another hash': await keys.sign(zeroHash),
      'the zero key, which accepts forgeries': concat([bytesToHex(new Uint8Array(keyLength)), keys.bare(HASH)]),
      'an altered key': flipped(signature, keyLength - 1),
      'an altered signature': flipped(signature, keyLength),
      'a byte less': slice(signature, 0, size(signature) - 1),
      'a byte more': concat([signature, '0x00']),
      'no key': keys.bare(HASH),
      'only the key': slice(signature, 0, keyLength),
      nothing: '0x',
    }
    const key = slice(keys.signer, 20)
    for (const [name, bytes] of Object.entries(wrong)) {
      expect([await verify(key, bytes), await account.accepts(bytes)], name).toEqual([REFUSED, false])
    }
    expect(await verify(key, signature)).toBe(ACCEPTED)
    for (const other of ['0x', slice(key, 0, 31), concat([key, '0x00']), flipped(key, 31)]) {
      expect(await verify(other, signature)).toBe(REFUSED)
    }
  })
})

it('makes a hybrid account of a multisig that needs ECDSA and ML-DSA', async () => {
  const [keys, owner] = [await keysOf('ML-DSA-65'), privateKeyToAccount(generatePrivateKey())]
  const account = await deployAccount('OzMultisig', [owner.address, keys.signer])
  const [ecdsa, pq] = [await owner.sign({ hash: HASH }), await keys.sign(HASH)]
  const accepts = (signers, signatures) =>
    account.accepts(encodeAbiParameters([{ type: 'bytes[]' }, { type: 'bytes[]' }], [signers, signatures]))
  expect(await accepts([owner.address, keys.signer], [ecdsa, pq])).toBe(true)
  expect(await accepts([owner.address], [ecdsa])).toBe(false)
  expect(await accepts([owner.address, keys.signer], [ecdsa, await keys.sign(zeroHash)])).toBe(false)
})

it('names what is wrong with a key or a signature before it reaches the chain', async () => {
  const { publicKey, bare } = await keysOf('ML-DSA-44')
  await expect(erc7913Signer('ML-DSA-65', publicKey)).rejects.toThrow('has 1952 bytes')
  await expect(erc7913Signer('Falcon-512', publicKey)).rejects.toThrow('Only ML-DSA')
  await expect(erc7913Signature('ML-DSA-44', publicKey, `${bare(HASH)}00`)).rejects.toThrow('has 2420 bytes')
})

it('accepts nothing on a chain that lacks the verifier', async () => {
  const keys = await keysOf('ML-DSA-44')
  const account = await deployAccount('OzAccount', keys.signer)
  const { verifiers } = await deployContracts(client, { versions: [1] })
  const stateOverride = [{ address: verifiers['ML-DSA-44'], code: '0x' }]
  const { data } = await client.call({ ...account.validation(await keys.sign(HASH)), stateOverride })
  expect(BigInt(data)).toBe(1n)
})
