import { createWalletClient, encodeFunctionData, getAddress, http, maxUint64, parseEther } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { compiled } from '../../../contracts/tools/compiled.ts'
import { revertReason } from '../../core/chain/reverts.ts'
import { operationTransaction } from '../../core/protocol/calldata.ts'
import { CLASSICAL_CHOICE, DEFAULT_CHOICE, type KeyChoice } from '../../core/protocol/choice.ts'
import { generateKeys, ownerPublicKey, pqSecretKey, type SigningKeys } from '../../core/protocol/derive.ts'
import {
  operationHash,
  signBatch,
  signKeyChange,
  signTransfer,
  type SignedOperation,
} from '../../core/protocol/operation.ts'
import { signHash } from '../../core/protocol/signatures.ts'
import { signerOf } from '../../core/protocol/signer.ts'
import { encodeTlv } from '../../core/protocol/tlv.ts'
import { accountAddress } from '../../core/protocol/versions.ts'
import type { Anvil } from './anvil.ts'

export const RECEIVER = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed'
export const ENFORCED = DEFAULT_CHOICE
export const ANCHORED: KeyChoice = { ...DEFAULT_CHOICE, protection: 'anchored' }
export const CLASSICAL = CLASSICAL_CHOICE

/** A funded account with random keys, driven without the wallet. It keeps its own nonce and keys in force. */
export async function testAccount(anvil: Anvil, keys: KeyChoice | SigningKeys) {
  const { client } = anvil
  const first = 'ownerKey' in keys ? keys : await generateKeys(keys)
  const address = accountAddress(first.keys)
  await client.setBalance({ address, value: parseEther('100') })
  const place = () => ({ chainId: client.chain.id, nonce: self.nonce, firstKeys: first.keys })

  const self = {
    address,
    signer: first,
    nonce: 0n,
    transfer: (fields = {}, signer?: SigningKeys) =>
      signTransfer(signer ?? self.signer, { ...place(), receiver: RECEIVER, amount: parseEther('5'), ...fields }),
    batch: (calls, fields = {}) =>
      signBatch(self.signer, {
        ...place(),
        deadline: maxUint64,
        calls: calls.map((call) => ({ value: 0n, gas: 0n, data: '0x', ...call })),
        ...fields,
      }),
    keyChange: (next: SigningKeys, signer?: SigningKeys) =>
      signKeyChange(signer ?? self.signer, { ...place(), next, deadline: maxUint64 }),

    /** Sends from the owner's address, with gas to spare and no estimate. It does not wait for a block. */
    async broadcast(transaction) {
      const account = privateKeyToAccount(self.signer.ownerKey)
      await client.setBalance({ address: account.address, value: parseEther('1') })
      const sender = createWalletClient({ account, chain: client.chain, transport: http(anvil.url) })
      return sender.sendTransaction({ gas: 8_000_000n, ...transaction })
    },

    /** Executes an operation and gives the hash. `next` are the keys that a key change puts in force. */
    async run(operation: SignedOperation, next?: SigningKeys) {
      const hash = await self.broadcast(await operationTransaction(operation))
      if ((await receiptOf(anvil, hash)).status !== 'success') throw new Error('The operation reverted.')
      self.nonce++
      self.signer = next ?? self.signer
      return hash
    },
    pay: async (fields = {}) => self.run(await self.transfer(fields)),
    async rotate(to: KeyChoice | SigningKeys) {
      const next = 'ownerKey' in to ? to : await generateKeys(to)
      return self.run(await self.keyChange(next), next)
    },

    /** Why the chain refuses an operation or a transaction from the owner's address, or `accepted`. */
    async outcome(what) {
      const transaction = 'action' in what ? await operationTransaction(what) : what
      try {
        await client.call({ ...transaction, account: self.signer.keys.owner })
        return 'accepted'
      } catch (error) {
        return revertReason(error)
      }
    },
  }
  return self
}

export function receiptOf({ client }: Anvil, hash) {
  return client.waitForTransactionReceipt({ hash, checkReplacement: false })
}

/** What a thief of one key can make: it signs with the stolen key, and with a key of his own in place of the other. */
export async function withOneKeyStolen(operation: SignedOperation, half: 'ecdsa' | 'pq', own: SigningKeys) {
  return {
    ...operation,
    signatures: { ...(await signHash(operationHash(operation), signerOf(own))), [half]: operation.signatures[half] },
  }
}

/** The public or private key as the wallet exports it: TLV if hybrid, else raw. */
export async function exportedKey(signer: SigningKeys, part: 'public' | 'private' = 'public') {
  const { algorithm, mode, publicKey } = signer.keys
  const bytes = (hex) => Uint8Array.from(Buffer.from(hex.slice(2), 'hex'))
  const [ecdsa, pq] =
    part === 'public'
      ? [ownerPublicKey(signer.ownerKey), bytes(publicKey)]
      : [bytes(signer.ownerKey), signer.pqSecret && (await pqSecretKey(signer))]
  if (mode === 'single') return algorithm === 'ECDSA' ? ecdsa : pq
  const fields =
    part === 'public' ? { ecdsaPublicKey: ecdsa, pqPublicKey: pq } : { ecdsaPrivateKey: ecdsa, pqPrivateKey: pq }
  return encodeTlv({ algorithm: `Hybrid-Secp256k1-${algorithm}`, ...fields })
}

/** Deploys the tokens and the relay of contracts/test/support/. The funded client holds all tokens. */
export async function deploySupport(anvil: Anvil) {
  async function deploy(file: string, name: string) {
    const { abi, initCode } = compiled(name, file)
    const receipt = await receiptOf(anvil, await anvil.client.deployContract({ abi, bytecode: initCode }))
    const address = getAddress(receipt.contractAddress!)
    const call = (functionName, ...args) => ({ to: address, data: encodeFunctionData({ abi, functionName, args }) })
    const send = async (functionName, ...args) =>
      (await receiptOf(anvil, await anvil.client.sendTransaction(call(functionName, ...args)))).transactionHash
    return { address, call, send }
  }
  return {
    coin: await deploy('Tokens.sol', 'Coin'),
    deed: await deploy('Tokens.sol', 'Deed'),
    ticket: await deploy('Tokens.sol', 'Ticket'),
    relay: await deploy('Relay.sol', 'Relay'),
  }
}

/** The ids of an operation's checks that have this status. */
export function checksThat(status: string, { checks }) {
  return checks.filter((check) => check.status === status).map(({ id }) => id)
}
