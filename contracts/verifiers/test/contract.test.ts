// The verifiers as contracts: their bytes, their ABI and their worst gas.
import { bytesToHex, concatHex, encodeFunctionData, hexToBytes, keccak256, numberToHex, size, slice } from 'viem'
import { describe, expect, it } from 'vitest'
import { packKey } from '../../../extension/core/protocol/expanded-key.ts'
import { range } from '../generator/words.ts'
import { PARAMETER_SETS } from '../layout.ts'
import { abi, ACCEPTED, REFUSED, useVerifiers } from './support/chain.ts'
import { MESSAGE, openKey } from './support/crafted.ts'

// Accounts commit to a verifier's address, which follows from its code. A released verifier must never change.
const CODE_HASHES = {
  'ML-DSA-44': '0xa8dec3f76439ce86f18237c84275f545a186918a687dcd120972b179112a8d66',
  'ML-DSA-65': '0xe7e2f8238c7fb185a27dd66a4749235da603b72137846497716daf091c812019',
  'ML-DSA-87': '0x9b647231e2d10f1da8ab4bdafffb1ae483211b9e3603b3a78610769d448869d7',
}

/** For a 32-byte hash, with ω hints. docs/gas.md adds what an unlucky challenge can cost. */
const EXECUTION_CEILINGS = { 'ML-DSA-44': 565_000, 'ML-DSA-65': 720_000, 'ML-DSA-87': 1_045_000 }

const word = (value) => numberToHex(value, { size: 32 })
const chain = useVerifiers()

describe.each(PARAMETER_SETS)('$name', (set) => {
  const open = openKey(set)
  const [key, hash] = [packKey(set, open.parts), bytesToHex(MESSAGE)]
  const signature = bytesToHex(
    open.sign({ hints: range(set.k).map((row) => range(set.omega).filter((i) => i % set.k === row)) }),
  )
  const data = encodeFunctionData({ abi, functionName: 'verify', args: [key, hash, signature] })
  const to = () => chain.addresses.tuned[set.name]
  const code = () => chain.client.getCode({ address: to() })
  const verdict = async (data, options = {}) =>
    (await chain.client.call({ to: to(), data, ...options })).data.slice(0, 10)
  const withWord = (data, at, value) => concatHex([slice(data, 0, at), word(value), slice(data, at + 32)])

  it('has the released code, within the limit on size', async () => {
    expect(size(await code())).toBeLessThanOrEqual(24_576)
    expect(keccak256(await code())).toBe(CODE_HASHES[set.name])
  })

  it('can neither touch state nor call out, and reads nothing but its calldata', async () => {
    const bytes = hexToBytes(await code())
    const used = new Set()
    for (let i = 0; i < bytes.length; i++) {
      used.add(bytes[i])
      if (bytes[i] >= 0x60 && bytes[i] <= 0x7f) i += bytes[i] - 0x5f
    }
    // Arithmetic and logic; CALLVALUE to CALLDATACOPY; POP and memory; jumps; MCOPY, PUSH, DUP, SWAP; RETURN; REVERT.
    const allowed = [
      [0x01, 0x0b],
      [0x10, 0x1d],
      [0x34, 0x37],
      [0x50, 0x53],
      [0x56, 0x57],
      [0x5b, 0x5b],
      [0x5e, 0x9f],
      [0xf3, 0xf3],
      [0xfd, 0xfd],
    ]
    expect([...used].filter((opcode) => !allowed.some(([from, to]) => opcode >= from && opcode <= to))).toEqual([])
  })

  it('stays under its ceiling with every hint used, and fails rather than answers when gas runs out', async () => {
    const sent = await chain.client.sendTransaction({ to: to(), data, gas: 3_000_000n })
    const { gasUsed } = await chain.client.waitForTransactionReceipt({ hash: sent })
    const base = hexToBytes(data).reduce((gas, byte) => gas + (byte ? 16 : 4), 21_000)
    expect(Number(gasUsed) - base).toBeLessThanOrEqual(EXECUTION_CEILINGS[set.name])
    expect(await verdict(data, { gas: gasUsed })).toBe(ACCEPTED)
    await expect(verdict(data, { gas: gasUsed - 1n })).rejects.toThrow(/out ?of ?gas/i)
  })

  it('reads arguments wherever their offsets point, and nothing around them', async () => {
    const junk = `0x${'ff'.repeat(33)}` as const
    const keyAt = 96 + 33 + 32 + size(signature) + 33
    const heads = [slice(data, 0, 4), word(keyAt), hash, word(96 + 33)]
    const odd = concatHex([...heads, junk, word(size(signature)), signature, junk, word(size(key)), key])
    expect(await verdict(odd)).toBe(ACCEPTED)
    expect(await verdict(concatHex([odd, junk]))).toBe(ACCEPTED)
    expect(await verdict(withWord(odd, 36, 1))).toBe(REFUSED)
    await expect(verdict(slice(odd, 0, -1))).rejects.toThrow(/revert/)
  })

  it('reverts on an unknown function, on ether, and on calldata that is not ABI', async () => {
    const message = encodeFunctionData({ abi, functionName: 'verifyMessage', args: [key, hash, '0x', signature] })
    const calls = [
      '0x',
      concatHex(['0x01ffc9a7', slice(data, 4)]),
      concatHex([slice(data, 0, 4), word(0), word(0)]),
      concatHex([slice(message, 0, 4), word(0), word(0), word(0)]),
      ...[size(data), 2n ** 64n, 2n ** 256n - 4n].flatMap((huge) => [4, 68, 100].map((at) => withWord(data, at, huge))),
      ...[36, 68].map((at) => withWord(message, at, 2n ** 256n - 4n)),
    ]
    for (const call of calls) await expect(verdict(call)).rejects.toThrow(/revert/)
    await expect(verdict(data, { value: 1n })).rejects.toThrow(/revert/)
  })
})
