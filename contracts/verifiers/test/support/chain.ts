// The tuned verifiers and the Solidity reference on one Anvil. It runs Cancun, the oldest fork that they support.
import { bytesToHex, concatBytes, concatHex, encodeFunctionData, getAddress, numberToHex } from 'viem'
import { afterAll, beforeAll, expect } from 'vitest'
import { packKey } from '../../../../extension/core/protocol/expanded-key.ts'
import { startAnvil } from '../../../../extension/tools/testing/anvil.ts'
import { compiled } from '../../../tools/compiled.ts'
import { verifierContracts } from '../../../tools/verifiers.ts'
import { assemble } from '../../generator/evm/assemble.ts'
import { ntt, packBits } from './fips204.ts'

export const { abi, initCode: referenceInitCode } = compiled('MlDsaReference')
export const ACCEPTED = '0x024ad318'
export const REFUSED = '0xffffffff'

/** The reference is far over the cap of a transaction, so it is only ever called. */
const REFERENCE_GAS = 200_000_000n

function referenceKey({ tr, matrix, t1 }) {
  const shifted = t1.map((row) => ntt(row.map((t) => t << 13)))
  return bytesToHex(concatBytes([tr, packBits([...matrix.flat(2), ...shifted.flat()], 24)]))
}

/** The key in the two forms that the tuned verifier and the reference take. */
export const bothKeys = (set, parts) => ({ tuned: packKey(set, parts), reference: referenceKey(parts) })

/** Starts Anvil for the enclosing suite. */
export function useAnvil() {
  const chain = {
    client: undefined,
    /** Deploys the program that `write` records, and returns a function from calldata to its return data. */
    async install(write) {
      const address = getAddress(numberToHex(0xabc000 + installed++, { size: 20 }))
      await chain.client.setCode({ address, bytecode: assemble(write).code })
      return async (data) => (await chain.client.call({ to: address, data })).data
    },
  }
  let anvil
  let installed = 0
  beforeAll(async () => {
    anvil = await startAnvil({ args: ['--hardfork', 'cancun'] })
    chain.client = anvil.client
  })
  afterAll(() => anvil.stop())
  return chain
}

/** Starts Anvil for the enclosing suite, with both verifiers of each parameter set on it. */
export function useVerifiers() {
  const chain = useAnvil()
  const addresses = { tuned: {}, reference: {} }
  beforeAll(async () => {
    async function deploy(data) {
      const hash = await chain.client.sendTransaction({ data, gas: 6_000_000n })
      const { status, contractAddress } = await chain.client.waitForTransactionReceipt({ hash })
      expect(status).toBe('success')
      return contractAddress
    }
    for (const { name, initCode } of verifierContracts().filter(({ name }) => name.startsWith('ML-DSA'))) {
      addresses.tuned[name] = await deploy(initCode)
      addresses.reference[name] = await deploy(
        concatHex([referenceInitCode, numberToHex(+name.slice(-2), { size: 32 })]),
      )
    }
  })

  async function call(kind, set, functionName, args) {
    const data = encodeFunctionData({
      abi,
      functionName,
      args: args.map((it) => (typeof it === 'string' ? it : bytesToHex(it))),
    })
    return (await chain.client.call({ to: addresses[kind][set.name], data, gas: REFERENCE_GAS })).data
  }

  /** The verdict of `verifyMessage`, and of `verify` too where it applies. The return data must be exact. */
  async function accepts(kind, set, key, { message, context = new Uint8Array(), signature }) {
    const answer = await call(kind, set, 'verifyMessage', [key, message, context, signature])
    const valid = BigInt(answer) === 1n
    expect(answer).toBe(numberToHex(+valid, { size: 32 }))
    if (kind === 'tuned' && message.length === 32 && context.length === 0) {
      expect(await call(kind, set, 'verify', [key, message, signature])).toBe(
        (valid ? ACCEPTED : REFUSED).padEnd(66, '0'),
      )
    }
    return valid
  }

  async function verdicts(set, keys, signed) {
    const [tuned, reference] = await Promise.all(
      ['tuned', 'reference'].map((kind) => accepts(kind, set, keys[kind], signed)),
    )
    return { tuned, reference }
  }

  return Object.assign(chain, { addresses, call, accepts, verdicts })
}
