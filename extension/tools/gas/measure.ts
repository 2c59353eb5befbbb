// Gas used by real transactions on Anvil or geth, for `npm run gas` and the tests that hold its figures.
import {
  bytesToHex,
  encodeFunctionData,
  hexToBytes,
  parseAbi,
  parseEther,
  type Address,
  type Client,
  type Hash,
  type Hex,
} from 'viem'
import { generatePrivateKey, privateKeyToAccount, privateKeyToAddress } from 'viem/accounts'
import { call, getChainId, sendTransaction, waitForTransactionReceipt } from 'viem/actions'
import { generateVerifier } from '../../../contracts/verifiers/generator/verifier.ts'
import type { ParameterSet } from '../../../contracts/verifiers/layout.ts'
import { deploymentTransaction } from '../../core/chain/deploy.ts'
import type { Sender } from '../../core/chain/sending.ts'
import { missingContracts } from '../../core/chain/shared-contracts.ts'
import { verifierFor } from '../../core/protocol/verifiers.ts'
import { drawBytes, seededRandom } from '../../research/base/random.ts'
import { calldataFloorGas } from '../../research/measure/gas.ts'
import {
  accountAddress,
  expandPublicKey,
  generateKeys,
  loadScheme,
  signTransfer,
  submitOperation,
  type KeyChoice,
} from '../library/index.ts'
import type { Anvil } from '../testing/anvil.ts'

const abi = parseAbi(['function verify(bytes key, bytes32 hash, bytes signature) view returns (bytes4)'])

/** A running chain, with a funded account. */
export interface Chain {
  client: Sender
}

export interface VerifyGas {
  to: Address
  data: Hex
  /** From the receipt. Under Osaka it is `base` plus execution, or `floor` (EIP-7623) if that is more. */
  transaction: number
  base: number
  floor: number
}

export interface TransferGas {
  /** It also creates the account. */
  first: number
  later: number
}

export async function gasUsed(client: Client, hash: Hash): Promise<number> {
  const receipt = await waitForTransactionReceipt(client, { hash })
  if (receipt.status !== 'success') throw new Error(`Transaction ${hash} reverted.`)
  return Number(receipt.gasUsed)
}

export async function send({ client }: Chain, fields: { to: Address; data?: Hex; value?: bigint }): Promise<number> {
  return gasUsed(client, await sendTransaction(client, { ...fields, chain: null }))
}

export const newAddress = (): Address => privateKeyToAddress(generatePrivateKey())

/** Deploys the shared contracts on a new chain, and gives the gas of each. */
export async function measureDeployments(chain: Chain): Promise<Map<string, number>> {
  const gas = new Map<string, number>()
  for (const name of await missingContracts(chain.client)) gas.set(name, await send(chain, deploymentTransaction(name)))
  return gas
}

/** Two ordinary transfers to one address. The first is to an address that the chain has not seen. */
export async function measurePlainTransfers(chain: Chain): Promise<TransferGas> {
  const transfer = { to: newAddress(), value: parseEther('1') }
  return { first: await send(chain, transfer), later: await send(chain, transfer) }
}

/** One transaction that calls `verify` with a valid signature. `seed` decides the key, the hash and the signature. */
export async function measureVerify(chain: Chain, { name }: ParameterSet, seed: number): Promise<VerifyGas> {
  const random = seededRandom(seed, name)
  const scheme = await loadScheme(name)
  const { publicKey, secretKey } = scheme.keygen(drawBytes(random, 32))
  const hash = drawBytes(random, 32)
  const signature = scheme.sign(hash, secretKey, { rnd: drawBytes(random, 32) })
  const args = [await expandPublicKey(name, publicKey), bytesToHex(hash), bytesToHex(signature)] as const
  const request = { to: verifierFor(name)!.address, data: encodeFunctionData({ abi, args }) }

  const verdict = (await call(chain.client, request)).data
  if (!verdict?.startsWith(request.data.slice(0, 10)))
    throw new Error(`The ${name} verifier refused a valid signature.`)
  const transaction = await send(chain, request)
  const calldata = hexToBytes(request.data)
  const [bytes, zeros] = [calldata.length, calldata.filter((byte) => byte === 0).length]
  return { ...request, transaction, base: 21_000 + 16 * bytes - 12 * zeros, floor: calldataFloorGas({ bytes, zeros }) }
}

export interface Instruction {
  pc: number
  op: string
  depth: number
  /** What was left before it. */
  gas: number
  gasCost: number
}

export async function traceOf(
  anvil: Anvil,
  call: { from?: Address; to: Address; data: Hex },
  block: Hex | 'latest',
): Promise<Instruction[]> {
  // The answer is larger than viem accepts.
  const params = [call, block, { disableStack: true, disableStorage: true }]
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'debug_traceCall', params })
  const response = await fetch(anvil.url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
  return ((await response.json()) as { result: { structLogs: Instruction[] } }).result.structLogs
}

/** The execution gas of that call, from the node's trace of each instruction, summed by the generator's stages. */
export async function gasByStage(
  anvil: Anvil,
  set: ParameterSet,
  { to, data }: VerifyGas,
): Promise<Map<string, number>> {
  const { code, stages } = generateVerifier(set)
  if (code !== (await anvil.client.getCode({ address: to }))) throw new Error('contracts/dist is stale: npm run build.')
  const gas = new Map<string, number>()
  for (const { pc, gasCost } of await traceOf(anvil, { to, data }, 'latest'))
    gas.set(stages[pc]!, (gas.get(stages[pc]!) ?? 0) + gasCost)
  return gas
}

/** Two payments with no message, from a new account with random keys to an existing payee, submitted by its owner. */
export async function measureTransfers(chain: Chain, choice: KeyChoice): Promise<TransferGas> {
  const signer = await generateKeys(choice)
  const owner: Sender = { ...chain.client, account: privateKeyToAccount(signer.ownerKey) }
  const receiver = newAddress()
  for (const to of [signer.keys.owner, accountAddress(signer.keys), receiver]) {
    await send(chain, { to, value: parseEther('10') })
  }
  const chainId = await getChainId(owner)
  async function pay(nonce: bigint) {
    const transfer = { chainId, nonce, receiver, amount: parseEther('1') }
    return gasUsed(owner, await submitOperation(owner, await signTransfer(signer, transfer)))
  }
  return { first: await pay(0n), later: await pay(1n) }
}
