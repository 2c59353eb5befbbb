import { parseEther, walletActions } from 'viem'
import { waitForTransactionReceipt } from 'viem/actions'
import { TwofoldError } from '../../../core/base/errors.ts'
import { atBlock } from '../../../core/chain/blocks.ts'
import { currentFees } from '../../../core/chain/fees.ts'
import { rollupOf, rollupSigns } from '../../../core/chain/rollups.ts'
import { probeGround } from '../../../core/chain/shared-contracts.ts'
import { parsePhrase } from '../../../core/input/phrase.ts'
import { generateKeys } from '../../../core/protocol/derive.ts'
import { parseKeyBytes } from '../../../core/protocol/key-file.ts'
import { portablePublicKey, proveKeys } from '../../../core/protocol/portable-keys.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { feeAddressOf, findAccount, phraseAccount, phraseRecord } from '../../accounts/accounts.ts'
import { connection } from '../../accounts/context.ts'
import { transferCosts } from '../../accounts/costs.ts'
import { discover, reserveUsedIndexes } from '../../accounts/discovery.ts'
import { accountOfKey, exportKey } from '../../accounts/key-export.ts'
import { readPrivateKey } from '../../accounts/key-source.ts'
import { lastOverview } from '../../accounts/last-overview.ts'
import { parseName } from '../../accounts/names.ts'
import { addAccount, addByAddress, importedAccount, withHidden } from '../../accounts/new-accounts.ts'
import { unknownKeys } from '../../accounts/notices.ts'
import { readOverview } from '../../accounts/overview.ts'
import { isDevelopmentChain } from '../../accounts/settings.ts'
import { standingOf } from '../../accounts/standing.ts'
import type { KeyRecord } from '../../vault/contents.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

const TEST_ETH = parseEther('100')
/** The table takes a request for each choice. */
const COSTS_KEPT_MS = 5 * 60_000

async function rulingKeys(wallet: Wallet, accountId: string): Promise<KeyRecord> {
  const { keys } = findAccount(await wallet.vault.read(), accountId)
  // An account that was never rotated needs no node to show its keys.
  if (keys.length === 1) return keys[0]!
  const standing = await standingOf(wallet, accountId)
  if (!standing.inForce) throw new TwofoldError(unknownKeys(standing).text)
  return standing.inForce
}

/** A real transaction from one of the node's own funded accounts, so that it survives a restart of the chain. */
async function faucet(wallet: Wallet, accountId: string): Promise<void> {
  const { network, inForce, account } = await standingOf(wallet, accountId)
  const { client } = await connection(wallet, network.chainId)
  const none = new TwofoldError('Only a development chain on this computer hands out test ETH.')
  if (!isDevelopmentChain(network)) throw none
  const unlocked = client.extend(walletActions)
  const from = (await unlocked.getAddresses()).at(-1)
  if (!from) throw none
  const to = feeAddressOf(inForce ?? account.keys[0]!)
  const hash = await unlocked.sendTransaction({ account: from, chain: null, to, value: TEST_ETH })
  await waitForTransactionReceipt(client, { hash, pollingInterval: 100, timeout: 20_000 })
}

export function accountHandlers(wallet: Wallet): HandlersOf<'accounts'> {
  const { vault, settings } = wallet
  return {
    async 'accounts.create'({ name, choice, link, version }) {
      const label = parseName(name)
      if (!link) {
        await reserveUsedIndexes(wallet)
        return addAccount(wallet, async (all) => [
          all,
          await phraseAccount(all, all.phrases[0]!.id, label, choice, version),
        ])
      }
      const signer = await generateKeys(
        choice,
        await readPrivateKey(link, (part) => wallet.progress('accounts.create', part)),
        { version },
      )
      await proveKeys(signer)
      return addAccount(wallet, async (contents) => [contents, importedAccount(label, signer)])
    },

    async 'accounts.importTlv'({ name, key, protection }) {
      const [label, bytes] = [parseName(name), parseKeyBytes(key)]
      return addAccount(wallet, async (contents) => [contents, await accountOfKey(contents, label, bytes, protection)])
    },

    async 'accounts.importPhrase'({ name, phrase, passphrase, choice, version }) {
      const record = { ...(await phraseRecord(parsePhrase(phrase), passphrase)), restored: true }
      return addAccount(wallet, async (before) => {
        if (before.phrases.some(({ id }) => id === record.id))
          throw new TwofoldError('This phrase is already in the wallet.')
        const contents = { ...before, phrases: [...before.phrases, record] }
        return [contents, await phraseAccount(contents, record.id, parseName(name), choice, version)]
      })
    },

    'accounts.discover': () => discover(wallet),
    'accounts.addByAddress': ({ address }) => addByAddress(wallet, address),

    async 'accounts.rename'({ accountId, name }) {
      await vault.update((contents) => {
        findAccount(contents, accountId).name = parseName(name)
        return contents
      })
    },

    async 'accounts.hide'({ accountId, hidden }) {
      await vault.update((contents) => withHidden(contents, findAccount(contents, accountId).id, hidden))
      if (hidden) await settings.update((it) => (it.selectedId === accountId ? { ...it, selectedId: null } : it))
    },

    async 'accounts.select'({ accountId }) {
      findAccount(await vault.read(), accountId)
      await settings.update((before) => ({ ...before, selectedId: accountId }))
    },

    'accounts.lastOverview': ({ accountId }) => lastOverview(wallet, accountId),
    'accounts.overview': ({ accountId }) => readOverview(wallet, accountId),
    'accounts.publicKey': async ({ accountId }) => portablePublicKey(await rulingKeys(wallet, accountId)),

    async 'accounts.privateKey'({ accountId, password }) {
      await vault.checkPassword(password)
      const record = await rulingKeys(wallet, accountId)
      const account = findAccount(await vault.read(), accountId)
      return { ...(await exportKey(account, record)), ownerKey: record.ownerKey }
    },

    async 'accounts.transferCosts'(params) {
      const { version } = contractVersion(params?.version)
      const { client: node, network } = await connection(wallet)
      return wallet.memo(`costs ${version} ${network.chainId} ${network.rpcUrl}`, COSTS_KEPT_MS, async () => {
        const { head } = await wallet.heads.read(network, node)
        const client = atBlock(node, head)
        const [{ ground, answers }, fees] = await Promise.all([
          probeGround(client, head, rollupSigns),
          currentFees(client, head),
        ])
        return transferCosts({ client, network, head, fees, ground, rollup: rollupOf(answers) }, version)
      })
    },

    'accounts.faucet': ({ accountId }) => faucet(wallet, accountId),
  }
}
