// What the contracts of version 2 accept and the wallet does not sign: outside owners, recovery terms and recoveries.
import { p256 } from '@noble/curves/nist.js'
import {
  bytesToHex,
  concat,
  getAddress,
  hexToBytes,
  keccak256,
  numberToHex,
  parseEther,
  sha256,
  slice,
  stringToHex,
  zeroAddress,
} from 'viem'
import { accountAbi } from '../../../contracts/dist/v2.ts'
import { readAccount } from '../../core/chain/account.ts'
import { submitOperation } from '../../core/chain/submit.ts'
import { keysHash, toRootStruct, verifierKeyOf } from '../../core/protocol/keys.ts'
import { signerOf } from '../../core/protocol/signer.ts'
import { ownerHash, recoveryHash } from '../../core/protocol/v2-hashes.ts'
import { toTermsStruct } from '../../core/protocol/v2-terms.ts'
import { VERSION_2 } from '../../core/protocol/v2.ts'
import { accountAddress } from '../../core/protocol/versions.ts'
import { FAR_OFF, rootKeys } from './v2.ts'

export const WEEK = 7 * 86_400

export function newPasskey() {
  const secret = p256.utils.randomSecretKey()
  const point = bytesToHex(p256.getPublicKey(secret, false).slice(1))
  function sign(hash, { flags = 0x05, type = 'webauthn.get' } = {}) {
    const challenge = Buffer.from(hexToBytes(hash)).toString('base64url')
    const client = JSON.stringify({ type, challenge, origin: 'https://twofold.invalid' })
    const authenticator = concat([
      sha256(stringToHex('twofold.invalid')),
      numberToHex(flags, { size: 1 }),
      '0x00000000',
    ])
    const signature = p256.sign(hexToBytes(concat([authenticator, sha256(stringToHex(client))])), secret)
    const head = [client.indexOf('"type"'), client.indexOf('"challenge"'), 37].map((n) => numberToHex(n, { size: 2 }))
    return concat([point, bytesToHex(signature), ...head, authenticator, stringToHex(client)])
  }
  return { address: getAddress(slice(keccak256(point), 12)), sign }
}

/** Root keys or recovery keys with an owner of this kind. */
export async function newPair(ownerKind = 'key') {
  const { keys, owner, postQuantum } = signerOf(await rootKeys())
  const passkey = ownerKind === 'passkey' && newPasskey()
  return {
    keys: { ...keys, ownerKind, owner: passkey ? passkey.address : keys.owner },
    sign: async (hash, ofOwner = hash, device = undefined) => ({
      ecdsa: await (passkey || owner).sign(ofOwner, {}),
      pq: await (device ?? postQuantum).sign(hash, {}),
    }),
  }
}

export const termsOf = ({ keys }) => ({ keysHash: keysHash(keys), delay: WEEK })

async function authorization({ keys }, { ecdsa, pq }) {
  const [verifierKey, { publicKey }] = [await verifierKeyOf(keys), keys]
  return { keys: toRootStruct(keys), publicKey, verifierKey, ownerSignature: ecdsa, pqSignature: pq }
}

/** A created account with 10 ETH, whose address commits to the recovery keys of `rescuer`. */
export async function recoverableAccount(client, first, rescuer) {
  const firstKeys = { ...first.keys, recovery: termsOf(rescuer) }
  const address = accountAddress(firstKeys)
  const chainId = await client.getChainId()
  const mined = async (hash) => (await client.waitForTransactionReceipt({ hash: await hash })).transactionHash
  const write = (functionName, ...args) => mined(client.writeContract({ address, abi: accountAbi, functionName, args }))
  await client.setBalance({ address, value: parseEther('10') })
  await mined(client.sendTransaction(VERSION_2.calldata.creation(firstKeys)))
  const state = () => readAccount(client, { address, version: 2 })
  let pair = first
  let starts = 0

  const account = {
    address,
    /** `action` is as an event records it, but for a transfer's message. `next` is the new pair of a key change. */
    async run(action, { terms: more = {}, device = undefined, next = undefined } = {}) {
      const { nonce, epoch } = await state()
      const terms = { epoch, gas: 0n, repayment: 0n, payer: zeroAddress, ...more }
      const leaf = device?.leaf()
      const common = { nonce, terms, deadline: FAR_OFF, device: leaf }
      const event = {
        ...action,
        ...common,
        account: address,
        message: stringToHex(action.message ?? ''),
        keys: next?.keys,
      }
      const signedHash = VERSION_2.hashes.recorded(chainId, event, pair.keys)
      const signatures = await pair.sign(
        signedHash,
        ownerHash(chainId, { ...event, proof: { signedHash } }, pair.keys),
        leaf,
      )
      if (action.kind === 'recoveryChange') {
        return write('changeRecovery', toTermsStruct(event), action.recovery, await authorization(pair, signatures))
      }
      const operation = { ...common, chainId, version: 2, firstKeys, keys: pair.keys, signatures }
      pair = next ?? pair
      const nextSignatures = await next?.sign(signedHash)
      return mined(
        submitOperation(client, {
          ...operation,
          nextSignatures,
          action: { ...action, deadline: FAR_OFF, next: next?.keys },
        }),
      )
    },
    async startRecovery(by, next, recovery) {
      const { epoch } = await state()
      const counter = starts++
      const hash = recoveryHash(chainId, {
        account: address,
        epoch,
        counter,
        deadline: FAR_OFF,
        keys: next.keys,
        recovery,
      })
      const [ofNext, ofRescuer] = [
        await authorization(next, await next.sign(hash)),
        await authorization(by, await by.sign(hash)),
      ]
      await write('startRecovery', epoch, counter, Number(FAR_OFF), recovery, ofNext, ofRescuer)
    },
    async recover(by, next, recovery) {
      await account.startRecovery(by, next, recovery)
      await client.increaseTime({ seconds: WEEK })
      await client.mine({ blocks: 1 })
      await write('finishRecovery')
      pair = next
    },
  }
  return account
}
