import type { Address } from 'viem'
import { currentFees } from '../../core/chain/fees.ts'
import { heldTokens, probe, type Question } from '../../core/chain/probe.ts'
import { kindOf } from '../../core/chain/stand-in.ts'
import { formatAmountShort } from '../../core/input/amount.ts'
import { choiceId } from '../../core/protocol/choice.ts'
import { choiceOf } from '../../core/protocol/keys.ts'
import { feeAddressesOf, feeAddressOf, findAccount, firstKeys, needsBackup } from './accounts.ts'
import type { AccountsContext } from './context.ts'
import { transferCost } from './costs.ts'
import { isAlwaysFull, ownDevice, placeOf } from './devices.ts'
import { keepOverview } from './last-overview.ts'
import { newerKeys, newerKeysView } from './next-keys.ts'
import { BACKUP_FIRST, CARD_FIRST, contractsNotice, unknownKeys } from './notices.ts'
import { duePrices, keepPrices } from './prices.ts'
import { pendingRecovery, recoveryView, wasSheetUsed } from './recovery-status.ts'
import { noteStanding } from './recovery-watch.ts'
import { isDevelopmentChain, requireNetwork, tokensOf } from './settings.ts'
import { standingWith, type Standing } from './standing.ts'
import { adoptTokens, tokensLookedFor } from './tokens.ts'
import type { Notice, Overview } from './views.ts'

/** The notice of a low fee address can do with a figure of this age. A review always asks afresh. */
const COST_KEPT_MS = 5 * 60_000

/** A fee address is stocked for a Full payment, which costs about this many by Express. */
const EXPRESS_PER_FULL = 10n
/** How many payments' worth a fee address may hold without comment. It leaves room for the price of gas to fall. */
const PAYMENTS_KEPT = { inUse: 10n, unfunded: 3n }

/** The most that the next payment takes from the fee address, and about what a Full one does. */
interface Fee {
  next: bigint
  full: bigint
}

/** Null if the account cannot send, or the node does not say, which must not hide a balance. */
async function feeOfPayment(wallet: AccountsContext, standing: Standing): Promise<Fee | null> {
  const { client, network, head, state, contracts, account, inForce } = standing
  if (!inForce || (contracts !== 'ready' && contracts !== 'missing')) return null
  const { keys } = inForce
  const choice = kindOf(keys)
  const mayExpress = state?.devices && !isAlwaysFull(account, keys)
  const isExpress = mayExpress && (await ownDevice(wallet, placeOf(standing, keys))).standing === 'usable'
  const occasion = isExpress ? 'express' : state ? 'later' : 'first'
  const key = [
    'fee',
    network.chainId,
    network.rpcUrl,
    account.version,
    choiceId(choice),
    keys.ownerKind,
    occasion,
    contracts,
  ].join()
  return wallet
    .memo(key, COST_KEPT_MS, async () => {
      const market = { ...standing, fees: await currentFees(client, head) }
      return (await transferCost(market, account.version, choice, occasion)).maximum
    })
    .then((next) => ({ next, full: isExpress ? next * EXPRESS_PER_FULL : next }))
    .catch(() => null)
}

function noticesOf(standing: Standing, feeBalance: bigint, fee: Fee | null): Notice[] {
  const { account, inForce, network } = standing
  const notices = [
    needsBackup(account) ? BACKUP_FIRST : null,
    account.card === 'needed' ? CARD_FIRST : null,
    contractsNotice(standing),
  ]
  if (!inForce) notices.push(unknownKeys(standing))
  else {
    if (newerKeys(account, inForce)) {
      const text = `You rotated this account's keys on another network, but on ${network.name} its earlier keys still rule. Rotate here too before you receive.`
      notices.push({ code: 'old-keys', text })
    }
    if (wasSheetUsed(standing) && !pendingRecovery(standing)) {
      const text = `Someone has used the recovery sheet that counts on ${network.name}, and can start again. Replace it, unless that was you or your heir.`
      notices.push({ code: 'recovery', text })
    }
    if (fee && feeBalance < fee.next) {
      // It names no address: on Receive it stands above the account's, and must not be taken for it.
      const text = `The fee address has too little ${network.coin} for gas. Sending takes about ${formatAmountShort(fee.next)} ${network.coin} there.`
      notices.push({ code: 'fee', text })
    }
  }
  return notices.filter((notice) => notice !== null)
}

export async function readOverview(wallet: AccountsContext, accountId: string): Promise<Overview> {
  const [settings, contents] = await Promise.all([wallet.settings.get(), wallet.vault.read()])
  const { chainId } = requireNetwork(settings)
  const lookedFor = tokensLookedFor(settings, chainId)
  const listed = [...tokensOf(settings, chainId), ...lookedFor]
  const heldBy = (holder: Address): Question<bigint | null>[] =>
    listed.map(({ address }) => heldTokens(address, holder))
  const record = findAccount(contents, accountId)
  const owners = feeAddressesOf(record)
  const { standing, answers } = await standingWith(wallet, accountId, chainId, [
    heldBy(record.address),
    owners.map(heldBy),
    await duePrices(wallet, chainId),
  ])
  const { account, client, network, head, state, inForce, contracts } = standing
  const feeAddress = feeAddressOf(inForce ?? firstKeys(account))
  // Keys that were only just found bring a fee address that was not asked about.
  const atFeeAddress =
    answers[1][owners.indexOf(feeAddress)] ?? (listed.length === 0 ? [] : await probe(client, head, heldBy(feeAddress)))
  const leftBehind = owners
    .map((address, i) => ({
      address,
      tokens: listed
        .map((token, j) => ({ token, balance: answers[1][i]![j] ?? 0n }))
        .filter(({ balance }) => balance > 0n),
    }))
    .filter(({ address, tokens }) => address !== feeAddress && tokens.length > 0)
  const tokens = listed.map((token, i) => ({
    token,
    balance: answers[0][i] ?? null,
    feeBalance: atFeeAddress[i] ?? null,
  }))
  const held = [
    ...tokens.filter(({ balance, feeBalance }) => balance || feeBalance),
    ...leftBehind.flatMap((it) => it.tokens),
  ].map(({ token }) => token)
  const found = lookedFor.filter((token) => held.includes(token))
  // Full storage must not hide a balance.
  if (found.length > 0) await adoptTokens(wallet, chainId, found).catch(() => {})
  const newer = inForce && newerKeys(account, inForce)
  const feeBalance = await standing.balanceOf(feeAddress)
  const balance = await standing.balanceOf(account.address)
  const fee = await feeOfPayment(wallet, standing)
  const paymentsKept = state || balance > 0n ? PAYMENTS_KEPT.inUse : PAYMENTS_KEPT.unfunded
  const overview: Overview = {
    updatedAt: wallet.now(),
    created: state !== null,
    nonce: state?.nonce ?? 0n,
    contracts,
    choice: inForce && choiceOf(inForce.keys),
    feeAddress,
    balance,
    feeBalance,
    hasSurplus: fee !== null && feeBalance > paymentsKept * fee.full,
    tokens: tokens.filter(({ token }) => found.includes(token) || !lookedFor.includes(token)),
    leftBehind,
    newerKeys: newer ? await newerKeysView(contents, account, newer) : undefined,
    fromPhrase: !account.card && firstKeys(account).copy === 'phrase' && inForce?.copy === 'phrase',
    owner: inForce?.outside?.kind,
    recovery: await recoveryView(wallet, standing),
    faucet: isDevelopmentChain(network),
    notices: noticesOf(standing, feeBalance, fee),
  }
  // Only a convenience for the next start, so full storage must not hide fresh figures.
  await keepOverview(wallet, network.chainId, accountId, overview).catch(() => {})
  await keepPrices(wallet, chainId, answers[2]).catch(() => {})
  await noteStanding(wallet, standing).catch(() => {})
  return overview
}
