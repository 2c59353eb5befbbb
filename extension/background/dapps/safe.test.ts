// A version 2 account as the owner of a Safe 1.4.1, deployed from the build in its makers' npm package.
import { createRequire } from 'node:module'
import {
  concat,
  encodeFunctionData,
  encodePacked,
  numberToHex,
  pad,
  parseEther,
  parseEventLogs,
  size,
  zeroAddress,
} from 'viem'
import { expect, test } from 'vitest'
import { mined, PAYEE, send } from '../../tools/testing/wallet.ts'
import { members } from './test/data.ts'
import { connectedSite } from './test/site.ts'

const build = (path) =>
  createRequire(import.meta.url)(`@safe-global/safe-contracts/build/artifacts/contracts/${path}.json`)
const [SAFE, FACTORY] = [build('Safe.sol/Safe'), build('proxies/SafeProxyFactory.sol/SafeProxyFactory')]
const call = ({ abi }, to, functionName, ...args) => ({ to, data: encodeFunctionData({ abi, functionName, args }) })

async function deploySafe(client, owner) {
  const singleton = (await mined(client, { data: SAFE.bytecode })).contractAddress
  const factory = (await mined(client, { data: FACTORY.bytecode })).contractAddress
  const setup = call(
    SAFE,
    singleton,
    'setup',
    [owner],
    1n,
    zeroAddress,
    '0x',
    zeroAddress,
    zeroAddress,
    0n,
    zeroAddress,
  )
  const { logs } = await mined(client, call(FACTORY, factory, 'createProxyWithNonce', singleton, setup.data, 0n))
  return parseEventLogs({ abi: FACTORY.abi, logs })[0].args.proxy
}

/** The form that a Safe takes from a contract: its address, the offset of its signature, the type 0, and that signature. */
const fromContract = (owner, signature) =>
  concat([pad(owner), encodePacked(['uint256', 'uint8', 'uint256'], [65n, 0, BigInt(size(signature))]), signature])

test.each(['Express', 'Full'])(
  'a Safe executes what its owner, a version 2 account, signed and sent %s',
  async (way) => {
    const { site, user, client, address, accountId } = await connectedSite({ version: 2 })
    await user.perform(send())
    await user.ask('devices.setAlwaysFull', { accountId, alwaysFull: way === 'Full' })
    const safe = await deploySafe(client, address)
    await mined(client, { to: safe, value: parseEther('3') })

    const fields = {
      to: PAYEE,
      value: numberToHex(parseEther('2')),
      data: '0x',
      operation: 0,
      safeTxGas: 0,
      baseGas: 0,
      gasPrice: 0,
      gasToken: zeroAddress,
      refundReceiver: zeroAddress,
    }
    const SafeTx = members(
      'address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, uint256 nonce',
    )
    const signature = await site.approved('eth_signTypedData_v4', address, {
      domain: { chainId: 31337, verifyingContract: safe },
      types: { SafeTx },
      primaryType: 'SafeTx',
      message: { ...fields, nonce: 0 },
    })
    const execution = (it) =>
      call(SAFE, safe, 'execTransaction', ...Object.values(it), fromContract(address, signature))

    await expect(client.call(execution({ ...fields, value: 1n }))).rejects.toThrow('GS024')
    const hash = await site.approved('eth_sendTransaction', execution(fields))
    expect((await client.waitForTransactionReceipt({ hash })).status).toBe('success')
    expect(await client.getBalance({ address: safe })).toBe(parseEther('1'))
    await expect(client.call(execution(fields))).rejects.toThrow('GS024')
  },
)
