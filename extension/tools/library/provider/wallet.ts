import { hkdf } from '@noble/hashes/hkdf.js'
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, getAddress, hexToBytes, keccak256, stringToBytes, type Account, type Client } from 'viem'
import { signTransaction } from 'viem/actions'
import { accountRecord, keyRecord } from '../../../background/accounts/accounts.ts'
import { findNetwork, NO_SETTINGS } from '../../../background/accounts/settings.ts'
import { createWallet, type Wallet } from '../../../background/api/handlers/context.ts'
import { setAccounts } from '../../../background/dapps/sites.ts'
import type { OutsidePayer, Tracker } from '../../../background/payments/outbox/context.ts'
import type { AccountRecord, Contents } from '../../../background/vault/contents.ts'
import { createVault, type Vault } from '../../../background/vault/vault.ts'
import { TwofoldError } from '../../../core/base/errors.ts'
import { genesisHash } from '../../../core/chain/blocks.ts'
import { connect } from '../../../core/chain/node.ts'
import { serializable } from '../../../core/chain/transactions.ts'
import type { SigningKeys } from '../../../core/protocol/derive.ts'
import { choiceOf, keysHash, versionOfKeys } from '../../../core/protocol/keys.ts'
import { accountAddress } from '../../../core/protocol/versions.ts'
import { durableArea, memoryArea, storageArea } from './areas.ts'
import { nodeBehind } from './transport.ts'
import type { ProviderOptions, ProviderStore } from './types.ts'

// The extension's background with one account, one network and one connected site, which is the script.

export const ORIGIN = 'script'
const DEVELOPMENT_CHAINS = [31337, 1337]

export interface Hosted {
  wallet: Wallet
  account: AccountRecord
  chainId: number
  /** The part of the store that belongs to this account on this chain. */
  area: Wallet['local']
}

/** The provider looks at the chain only while it answers a request, so no timer keeps a script from exiting. */
const NO_TRACKER: Tracker = {
  exclusive: (_chainId, job) => job(),
  look: async () => {},
  glance: async () => {},
  resume: async () => {},
  trouble: () => null,
  stop() {},
}

/** The key of the seals, from which the device key's cipher comes too. A broken ECDSA key does not give it. */
function guardKey({ ownerKey, pqSecret }: SigningKeys): `0x${string}` {
  const secret = !pqSecret ? ownerKey : 'seed' in pqSecret ? pqSecret.seed : pqSecret.secretKey
  return bytesToHex(hkdf(sha256, hexToBytes(secret), stringToBytes('twofold/provider-store/v1'), undefined, 32))
}

/** The script has its keys in memory already, so this vault stores nothing and never locks. */
function openVault(contents: Contents): Vault<Contents> {
  return {
    ...createVault<Contents>({ local: memoryArea(), session: memoryArea() }),
    read: async () => contents,
    update: async (change) => (contents = await change(contents)),
    deadline: async () => Infinity,
  }
}

function accountOf({ signer, firstKeys = signer.keys, version, payer }: ProviderOptions): AccountRecord {
  accountAddress(firstKeys, { version })
  const feeAddress = getAddress(payer.address)
  if (choiceOf(signer.keys).protection === 'anchored' && feeAddress !== signer.keys.owner) {
    throw new TwofoldError(
      `An Anchored account takes operations from its owner alone. Make ${signer.keys.owner} the payer.`,
    )
  }
  const record = (secrets: SigningKeys, generation: number): AccountRecord['keys'][number] => ({
    ...keyRecord(secrets, { generation, status: 'ruled', copy: 'backup' }),
    feeAddress,
  })
  const first = record({ ...signer, keys: firstKeys }, 0)
  const account = accountRecord('Account', first, null, versionOfKeys(firstKeys))
  return first.hash === keysHash(signer.keys) ? account : { ...account, keys: [first, record(signer, 1)] }
}

/** A local account signs by itself, and for any other the node is asked to. */
function outsidePayer(client: Client, account: Account): OutsidePayer {
  return {
    address: getAddress(account.address),
    async sign(transaction) {
      const fields = serializable(transaction)
      const signing =
        account.type === 'local'
          ? account.signTransaction(fields)
          : signTransaction(client, { ...fields, account, chain: null } as never)
      const raw = await signing.catch((cause: unknown) => {
        throw new TwofoldError(`The payer ${account.address} did not sign its transaction.`, { cause })
      })
      return { raw, hash: keccak256(raw) }
    },
  }
}

export async function hostWallet(options: ProviderOptions, store: ProviderStore): Promise<Hosted> {
  const account = accountOf(options)
  const { url, node } = nodeBehind(options.transport)
  // The address only names the node in messages. Every request goes through the transport.
  const client = connect(url ?? 'http://transport/', node)
  const chainId = await client.getChainId()
  const isDevelopment = DEVELOPMENT_CHAINS.includes(chainId)
  const rpcUrl = url ?? (isDevelopment ? 'http://localhost/' : 'http://transport/')
  // A development chain that has been restarted is another chain, on which nothing has been paid.
  const genesis = isDevelopment ? `-${(await genesisHash(client))?.slice(2, 18)}` : ''
  const prefix = `${chainId}${genesis}.${account.address.toLowerCase()}.`

  const guard = { key: guardKey(options.signer), copies: {} }
  const wallet = createWallet(
    {
      local: memoryArea(),
      session: memoryArea(),
      bulk: memoryArea(),
      durable: durableArea(store, prefix),
      node,
      now: () => Date.now(),
      progress() {},
      keepWaking() {},
      showRecoveries() {},
    },
    openVault({ phrases: [], accounts: [account], ordinaryKeys: [], contacts: [], guard }),
  )
  wallet.tracker = NO_TRACKER
  wallet.outsidePayer = outsidePayer(client, options.payer)
  const name = findNetwork(NO_SETTINGS, chainId)?.name ?? `chain ${chainId}`
  await wallet.settings.update((settings) => ({ ...settings, chainId, networks: [{ chainId, name, rpcUrl }] }))
  await setAccounts(wallet, ORIGIN, [{ id: account.id, address: account.address, version: account.version }])
  return { wallet, account, chainId, area: storageArea(store, prefix) }
}
