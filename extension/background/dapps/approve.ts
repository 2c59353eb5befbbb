import { TwofoldError } from '../../core/base/errors.ts'
import { readToken } from '../../core/chain/tokens.ts'
import { findAccount, showsAddress } from '../accounts/accounts.ts'
import { connection } from '../accounts/context.ts'
import { saveNetwork, selectNetwork } from '../accounts/networks.ts'
import { unsaved } from '../accounts/notices.ts'
import { OwnerNeededError } from '../accounts/owner-asks.ts'
import { findNetwork } from '../accounts/settings.ts'
import { addToken } from '../accounts/tokens.ts'
import { confirm } from '../payments/plan/confirm.ts'
import type { DappsContext } from './context.ts'
import { amend, areTwins, forgive, settle, waitingRequest } from './desk.ts'
import { coinToAdd } from './network-asks.ts'
import { ownAccountBlocker } from './review.ts'
import { assertUnusedId, batchKeyOf, findEntry } from './sent.ts'
import { signForSite } from './sign.ts'
import { permissionsOf, requireAccount, setAccounts, visibleAddresses } from './sites.ts'
import type { Ask, AskOf, StoredRequest } from './state.ts'

/** What the window adds to its yes: the accounts that were ticked, or the preview that was shown. */
export interface Approval {
  id: string
  accountIds?: string[]
  previewId?: string
  acceptHighFee?: boolean
}

/** Gives the site's result. */
type Action<Kind extends Ask['kind']> = (
  wallet: DappsContext,
  request: StoredRequest<AskOf<Kind>>,
  approval: Approval,
) => Promise<unknown>

async function switchTo(wallet: DappsContext, chainId: number): Promise<null> {
  await selectNetwork(wallet, chainId)
  void wallet.tracker.resume()
  return null
}

const ACTIONS: { [Kind in Ask['kind']]: Action<Kind> } = {
  async connect(wallet, { origin, ask }, { accountIds = [] }) {
    const contents = await wallet.vault.read()
    const accounts = [...new Set(accountIds)].map((id) => findAccount(contents, id))
    if (accounts.length === 0) throw new TwofoldError('Choose at least one account.')
    const hidden = accounts.find((account) => !showsAddress(account))
    if (hidden) throw new TwofoldError(unsaved(hidden).text)
    await setAccounts(
      wallet,
      origin,
      accounts.map(({ id, address, version }) => (version === 1 ? { id, address } : { id, address, version })),
    )
    return ask.permissions ? permissionsOf(wallet, origin) : visibleAddresses(wallet, origin)
  },

  switchChain: (wallet, { ask }) => switchTo(wallet, ask.chainId),

  async addChain(wallet, { ask }) {
    const { network, rpcUrl } = ask
    // It may have become known since the site asked.
    if (!findNetwork(await wallet.settings.get(), network.chainId)) {
      await saveNetwork(wallet, { ...network, rpcUrl, coin: coinToAdd(ask) })
    }
    return switchTo(wallet, network.chainId)
  },

  async watchAsset(wallet, { ask: { chainId, address } }) {
    await addToken(wallet, chainId, await readToken((await connection(wallet, chainId)).client, address))
  },

  message: signForSite,
  typedData: signForSite,

  /** The request stops waiting here, and its answer then follows from the outbox. */
  async calls(wallet, request, { previewId, acceptHighFee }) {
    const { id, origin, ask } = request
    if (!previewId || previewId !== request.previewId)
      throw new TwofoldError('This review is out of date. Review it again.')
    if (ask.batchId !== null) await assertUnusedId(wallet, origin, ask.batchId)
    const entryId = `${previewId}.0`
    await amend(wallet, id, { entryId })
    try {
      await confirm(wallet, previewId, {
        batchKey: ask.batchId === null ? undefined : batchKeyOf(ask.batchId),
        acceptHighFee,
      })
    } catch (error) {
      if (await findEntry(wallet, entryId)) return
      await amend(wallet, id, { entryId: undefined })
      throw error
    }
  },
}

/** Does what the request asks, once. If that fails, the request stays open and the window says why. */
export function approve(wallet: DappsContext, approval: Approval): Promise<void> {
  return wallet.dapps.deciding(async () => {
    const request = await waitingRequest(wallet, approval.id)
    const { ask, origin } = request
    const blocker = ownAccountBlocker(await wallet.vault.read(), ask)
    if (blocker) throw new TwofoldError(blocker.text)
    if ('account' in ask) await requireAccount(wallet, origin, ask.account.address)
    let result: unknown
    try {
      result = await (ACTIONS[ask.kind] as Action<Ask['kind']>)(wallet, request, approval)
    } catch (error) {
      // The request stays open, and is approved again once the owner has signed.
      if (error instanceof OwnerNeededError) return
      throw error
    }
    await settle(wallet, (other) => areTwins(other, request) && { result })
    await forgive(wallet, request.tabId)
  })
}
