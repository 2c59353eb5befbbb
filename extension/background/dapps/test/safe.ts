// Safes, deployed from the builds in their makers' npm packages.
import { createRequire } from 'node:module'
import { concat, encodeFunctionData, encodePacked, pad, parseEther, parseEventLogs, size, zeroAddress } from 'viem'
import { members } from './data.ts'

const PACKAGES = { '1.4.1': 'safe-contracts', '1.5.0': 'safe-smart-account' }
/** Where MultiSendCallOnly stands on public networks. */
export const BATCHER = {
  '1.4.1': '0x9641d764fc13c8B624c04430C7356C1C7C8102e2',
  '1.5.0': '0xA83c336B20401Af773B6219BA5027174338D1836',
} as const

const NOTHING = {
  to: zeroAddress,
  value: 0n,
  data: '0x',
  operation: 0,
  safeTxGas: 0n,
  baseGas: 0n,
  gasPrice: 0n,
  gasToken: zeroAddress,
  refundReceiver: zeroAddress,
}
const SafeTx = members(
  'address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, uint256 nonce',
)

const buildOf = (version, path) =>
  createRequire(import.meta.url)(`@safe-global/${PACKAGES[version]}/build/artifacts/contracts/${path}.json`)
const call = ({ abi }, to, functionName, ...args) => ({ to, data: encodeFunctionData({ abi, functionName, args }) })

export const packed = (calls) =>
  concat([
    '0x',
    ...calls.map(({ to, value = 0n, data = '0x', operation = 0 }) =>
      encodePacked(['uint8', 'address', 'uint256', 'uint256', 'bytes'], [operation, to, value, size(data), data]),
    ),
  ])

/** The fields of a Safe transaction that runs these packed calls. */
export const batch = (version, calls) => ({
  ...call(buildOf(version, 'libraries/MultiSendCallOnly.sol/MultiSendCallOnly'), BATCHER[version], 'multiSend', calls),
  operation: 1,
})

/** As a site sends it. */
export const safeTx = (safe, fields) => ({
  domain: { chainId: 31337, verifyingContract: safe },
  types: { SafeTx },
  primaryType: 'SafeTx',
  message: Object.fromEntries(Object.entries({ ...NOTHING, nonce: 0, ...fields }).map(([key, it]) => [key, `${it}`])),
})

/** A Safe with one owner and 3 ETH. */
export async function deploySafe(client, version: keyof typeof PACKAGES, owner) {
  const mined = async (it) => client.waitForTransactionReceipt({ hash: await client.sendTransaction(it) })
  const [build, factoryBuild, batcherBuild] = [
    'Safe.sol/Safe',
    'proxies/SafeProxyFactory.sol/SafeProxyFactory',
    'libraries/MultiSendCallOnly.sol/MultiSendCallOnly',
  ].map((path) => buildOf(version, path))
  await client.setCode({ address: BATCHER[version], bytecode: batcherBuild.deployedBytecode })
  const singleton = (await mined({ data: build.bytecode })).contractAddress
  const factory = (await mined({ data: factoryBuild.bytecode })).contractAddress
  const none = zeroAddress
  const setup = call(build, singleton, 'setup', [owner], 1n, none, '0x', none, none, 0n, none)
  const { logs } = await mined(call(factoryBuild, factory, 'createProxyWithNonce', singleton, setup.data, 0n))
  const address = parseEventLogs({ abi: factoryBuild.abi, logs })[0].args.proxy
  await mined({ to: address, value: parseEther('3') })
  const execution = (fields, signatures) =>
    call(build, address, 'execTransaction', ...Object.values({ ...NOTHING, ...fields }), signatures)
  return {
    address,
    call: (functionName, ...args) => call(build, address, functionName, ...args),
    read: (functionName, ...args) => client.readContract({ address, abi: build.abi, functionName, args }),
    hashOf: (fields, nonce = 0n) =>
      client.readContract({
        address,
        abi: build.abi,
        functionName: 'getTransactionHash',
        args: [...Object.values({ ...NOTHING, ...fields }), nonce],
      }),
    /** A contract's signature goes in as its address, the offset of the signature, the type 0, and the signature. */
    signed: (fields, signature) =>
      execution(
        fields,
        concat([pad(owner), encodePacked(['uint256', 'uint8', 'uint256'], [65n, 0, size(signature)]), signature]),
      ),
    /** The type 1 says that the owner sends it, or has approved its hash. */
    approved: (fields) => execution(fields, concat([pad(owner), pad('0x00'), '0x01'])),
  }
}
