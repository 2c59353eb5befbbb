import { hashTypedData, hexToBytes, type Address, type Hex } from 'viem'
import { imitated } from '../../core/chain/imitation.ts'
import { withMainTokens } from '../../core/chain/main-tokens.ts'
import { simulateCalls } from '../../core/chain/simulate.ts'
import { readToken, type Token } from '../../core/chain/tokens.ts'
import type { Payload } from '../../core/chain/transactions.ts'
import type { FeeChoice } from '../../core/chain/fee-speeds.ts'
import { creationTransaction } from '../../core/protocol/calldata.ts'
import { choiceOf } from '../../core/protocol/keys.ts'
import { firstKeys, selectedId, showsAddress } from '../accounts/accounts.ts'
import { connection } from '../accounts/context.ts'
import { findNetwork, networksOf, requireNetwork, tokensOf } from '../accounts/settings.ts'
import { standingOf, type Standing } from '../accounts/standing.ts'
import type { Network, Notice } from '../accounts/views.ts'
import { preview } from '../payments/plan/preview.ts'
import { assetNamer, type Namer } from './assets.ts'
import { balanceChanges } from './changes.ts'
import type { DappsContext } from './context.ts'
import { describeCall } from './describe-call.ts'
import { coinToAdd } from './network-asks.ts'
import { rehearse } from './rehearse.ts'
import { rightsOfCalls, rightsOfPermit } from './rights.ts'
import { safeView } from './safe-review.ts'
import { APPROVE_HASH, executedSafeTransaction, isSafeMessage, signedSafeTransaction } from './safe-transaction.ts'
import { readSignIn } from './sign-in.ts'
import { signingBlocker, signingWarnings } from './sign.ts'
import { isAimedAt, OWN_ACCOUNT } from './signing-asks.ts'
import { permittedAccounts } from './sites.ts'
import type { Ask, AskOf, StoredRequest } from './state.ts'
import { fieldsOf } from './typed-data.ts'
import type { CallView, NetworkName, Review, Signer } from './views.ts'

// What the approval window shows for each kind of request. Nothing is signed, and no new node is contacted.

type Reviewer<Kind extends Ask['kind']> = (
  wallet: DappsContext,
  request: StoredRequest<AskOf<Kind>>,
  payer?: Address,
  speed?: FeeChoice,
) => Promise<Review>

const NO_SIMULATION: Notice = {
  code: 'unsimulated',
  text: 'This node has no eth_simulateV1, so Twofold cannot show how your balances will change. Go on only if you trust the site.',
}
const TRADE = 'This looks like an order or a permit. It can let others take your tokens without asking again.'
const SAFE_MESSAGE =
  'This makes a Safe sign something that Twofold cannot see. It may be an order or a permit for the Safe’s tokens.'
const SAFE_HASH =
  'Twofold cannot see what this Safe transaction does. Approve it only if you have worked out its hash yourself, or on a device that you trust.'
/** The node is asked about the Safes in this many of a batch's first calls. */
const SAFES_ASKED = 3

const nameOf = ({ chainId, name }: NetworkName): NetworkName => ({ chainId, name })
const notices = (...texts: (string | false)[]): Notice[] =>
  texts.flatMap((text) => (text ? { code: 'other', text } : []))

function signerOf({ account, network, inForce }: Standing): Signer {
  return {
    accountId: account.id,
    name: account.name,
    address: account.address,
    network: nameOf(network),
    coin: network.coin,
    choice: inForce && choiceOf(inForce.keys),
    owner: inForce?.outside?.kind,
  }
}

export function ownAccountBlocker({ accounts }: Standing['contents'], ask: Ask): Notice | null {
  return accounts.some(({ address }) => isAimedAt(ask, address)) ? { code: 'other', text: OWN_ACCOUNT } : null
}

function textOf(bytes: Hex): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(hexToBytes(bytes))
  } catch {
    return null
  }
}

async function imitations(wallet: DappsContext, network: Network, tokens: readonly Token[]): Promise<Notice[]> {
  const known = withMainTokens(network.chainId, tokensOf(await wallet.settings.get(), network.chainId))
  const models = new Set(tokens.flatMap((token) => imitated(token, known, network.coin) ?? []))
  return notices(
    ...[...models].map(
      (symbol) => `There is an asset called ${symbol} already, and this is another one. It may be an imitation.`,
    ),
  )
}

async function callView(standing: Standing, call: Payload, position: number, name: Namer): Promise<CallView> {
  const executed = executedSafeTransaction(call)
  if (!executed) return describeCall(call, standing.account.address, name, standing.network.coin)
  const safe = await safeView(standing, executed, name, position < SAFES_ASKED)
  return { to: call.to, value: call.value, data: call.data, title: 'Execute a Safe transaction', fields: [], safe }
}

const REVIEWERS: { [Kind in Ask['kind']]: Reviewer<Kind> } = {
  async connect(wallet, { origin }) {
    const [{ accounts }, settings] = await Promise.all([wallet.vault.read(), wallet.settings.get()])
    const shown = accounts.filter(showsAddress)
    const connected = (await permittedAccounts(wallet, origin)).map(({ id }) => id)
    const wanted = [...connected, selectedId(shown, settings.selectedId)]
    const accountIds = shown.map(({ id }) => id).filter((id) => wanted.includes(id))
    const backup: Notice = accounts.every(({ card }) => card === 'needed')
      ? { code: 'card', text: 'An account can be connected once its account card has been saved.' }
      : { code: 'backup', text: 'An account can be connected once its backup file has been saved.' }
    const [noNetwork = null] = notices(settings.chainId === null && 'Choose a network in Twofold first.')
    return { kind: 'connect', accountIds, warnings: [], blocker: shown.length === 0 ? backup : noNetwork }
  },

  async switchChain(wallet, { ask }) {
    const settings = await wallet.settings.get()
    const [from, to] = [findNetwork(settings, settings.chainId), requireNetwork(settings, ask.chainId)]
    const { host } = new URL(to.rpcUrl)
    return { kind: 'switchChain', from: from && nameOf(from), to: nameOf(to), host, warnings: [], blocker: null }
  },

  async addChain(wallet, { ask }) {
    const { network, rpcUrl, currency } = ask
    const coin = coinToAdd(ask)
    const namesake = networksOf(await wallet.settings.get()).find(
      ({ name }) => name.toLowerCase() === network.name.toLowerCase(),
    )
    const warnings = notices(
      !!namesake && `You have a network of this name already, and it is another one: chain ${namesake.chainId}.`,
      currency.toLowerCase() !== coin.toLowerCase() &&
        `The site calls this network's coin “${currency}”. Twofold will show it as ${coin}, which you can change in the network's settings.`,
    )
    return { kind: 'addChain', network, coin, rpcUrl, warnings, blocker: null }
  },

  async watchAsset(wallet, { ask: { chainId, address, claimed } }) {
    const { client, network } = await connection(wallet, chainId)
    const token = await readToken(client, address)
    const { symbol = token.symbol, decimals = token.decimals } = claimed
    const warnings = notices(
      (symbol !== token.symbol || decimals !== token.decimals) &&
        `The site calls it ${symbol} with ${decimals} decimals. Twofold uses what the contract says.`,
    ).concat(await imitations(wallet, network, [token]))
    return { kind: 'watchAsset', network: nameOf(network), token, warnings, blocker: null }
  },

  async message(wallet, { origin, ask: { account, chainId, bytes } }) {
    const standing = await standingOf(wallet, account.id, chainId)
    const text = textOf(bytes)
    const signIn =
      text === null ? null : readSignIn(text, { origin, address: account.address, chainId, now: wallet.now() })
    const unreadable =
      text === null && 'This message is not text, and may stand for anything, even an order that sells your tokens.'
    return {
      ...{ kind: 'message', signer: signerOf(standing), bytes, text, signIn },
      warnings: [...notices(unreadable, ...(signIn?.doubts ?? [])), ...signingWarnings(standing, false)],
      blocker: signingBlocker(standing),
    }
  },

  async typedData(wallet, { ask }) {
    const standing = await standingOf(wallet, ask.account.id, ask.chainId)
    const { primaryType, domain, message } = ask.data
    const name = assetNamer(standing.client)
    const rights = await rightsOfPermit(ask.data, name)
    const signed = signedSafeTransaction(ask.data)
    const safe = signed && { ...(await safeView(standing, signed, name)), hash: hashTypedData(ask.data) }
    const trade = rights.length === 0 && /permit|order|listing|offer|approv/i.test(primaryType)
    return {
      ...{ kind: 'typedData', signer: signerOf(standing), primaryType, rights },
      ...{ domain: fieldsOf(domain), message: fieldsOf(message) },
      ...(safe && { safe }),
      warnings: [
        ...notices(trade && TRADE, isSafeMessage(ask.data) && SAFE_MESSAGE),
        ...signingWarnings(standing, 'verifyingContract' in domain),
      ],
      blocker: ownAccountBlocker(standing.contents, ask) ?? signingBlocker(standing),
    }
  },

  async calls(wallet, { origin, ask }, payer, speed) {
    const { chainId, calls } = ask
    const standing = await standingOf(wallet, ask.account.id, chainId)
    const { client, account, state, contracts } = standing
    const name = assetNamer(client)
    const creation =
      state || contracts !== 'ready' ? undefined : creationTransaction(firstKeys(account).keys, account.version)
    const [planned, { inOrder, results }, views] = await Promise.all([
      preview(wallet, { accountId: account.id, chainId, origin, payer, speed, intent: { kind: 'calls', calls } }),
      simulateCalls(client, account.address, calls, creation),
      Promise.all(calls.map((call, i) => callView(standing, call, i, name))),
    ])
    const logs = results.map((result) => ('logs' in result ? result.logs : []))
    const simulated = inOrder && results.every((result) => 'logs' in result)
    const blocker = ownAccountBlocker(standing.contents, ask) ?? planned.blocker
    const changes = simulated ? await balanceChanges(account.address, logs.flat(), name) : null
    const gained = (changes ?? []).flatMap(({ asset, amount }) => (amount > 0n && asset?.token) || [])
    return {
      ...{ kind: 'calls', signer: signerOf(standing), calls: views, preview: planned },
      rights: await rightsOfCalls(account.address, calls, logs, name),
      changes,
      warnings: [
        ...(inOrder ? [] : [NO_SIMULATION]),
        ...notices(calls.some(({ data }) => data.startsWith(APPROVE_HASH)) && SAFE_HASH),
        ...(await imitations(wallet, standing.network, gained)),
        ...planned.warnings,
      ],
      blocker: blocker ?? (simulated ? await rehearse(standing, calls, planned.fee!.payer) : null),
    }
  },
}

export function reviewOf(
  wallet: DappsContext,
  request: StoredRequest,
  payer?: Address,
  speed?: FeeChoice,
): Promise<Review> {
  return (REVIEWERS[request.ask.kind] as Reviewer<Ask['kind']>)(wallet, request, payer, speed)
}
