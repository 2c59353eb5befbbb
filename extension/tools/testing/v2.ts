import { bytesToHex, keccak256, parseEther } from 'viem'
import { loadLms } from '../../../wasm/index.ts'
import { readAccount } from '../../core/chain/account.ts'
import { submitOperation } from '../../core/chain/submit.ts'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { generateKeys } from '../../core/protocol/derive.ts'
import { signAction } from '../../core/protocol/operation.ts'
import { leafSigner, signerOf } from '../../core/protocol/signer.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import { accountAddress } from '../../core/protocol/versions.ts'

export const FAR_OFF = 2n ** 39n

export const rootKeys = (choice = DEFAULT_CHOICE) => generateKeys(choice, undefined, VERSION_2)

export async function newDevice(slot = 0) {
  const pair = (await loadLms()).keygen()
  const publicKey = bytesToHex(pair.publicKey)
  let nextLeaf = 0
  return {
    registration: { kind: 'register', slot, keyHash: keccak256(publicKey) },
    /** What `signAction` takes for one Express signature. */
    leaf: (leaf = nextLeaf++) => ({ slot, publicKey, ...leafSigner(pair.secretKey.slice(), leaf) }),
  }
}

/** A version 2 account with 10 ETH, driven without the wallet. `client` has an account that pays for gas. */
export async function version2Account(client, { choice = DEFAULT_CHOICE, signer = undefined } = {}) {
  const first = signer ?? (await rootKeys(choice))
  const address = accountAddress(first.keys)
  const chainId = await client.getChainId()
  const mined = async (hash) => client.waitForTransactionReceipt({ hash: await hash })
  await mined(client.sendTransaction({ chain: null, to: address, value: parseEther('10') }))
  const account = {
    address,
    first,
    signer: first,
    state: () => readAccount(client, { address, version: 2 }),
    /** Full, or Express with `device`. `next` holds the new keys of a key change. */
    async sign(action, { nonce = undefined, terms = {}, device = undefined, next = undefined } = {}) {
      const state = await account.state()
      const place = { chainId, firstKeys: first.keys, nonce: nonce ?? state?.nonce ?? 0n }
      return signAction(
        signerOf(account.signer),
        { ...place, terms: { epoch: state?.epoch ?? 0, ...terms } },
        { deadline: FAR_OFF, ...action },
        { device: device?.leaf(), next: next && signerOf(next) },
      )
    },
    async run(action, options = {}) {
      const operation = await account.sign(action, options)
      const receipt = await mined(submitOperation(client, operation))
      account.signer = options.next ?? account.signer
      return { operation, receipt, hash: receipt.transactionHash }
    },
  }
  return account
}
