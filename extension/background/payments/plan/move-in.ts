import type { Address } from 'viem'
import { smaller } from '../../../core/chain/fees.ts'
import { amountsHeld } from '../../../core/chain/history/assets.ts'
import { withMainTokens } from '../../../core/chain/main-tokens.ts'
import { nftStandard, readCollection, type Token } from '../../../core/chain/tokens.ts'
import { formatAmount } from '../../../core/input/amount.ts'
import { InputError } from '../../../core/input/errors.ts'
import { keyOfAddress } from '../../accounts/accounts.ts'
import { coins } from '../../accounts/notices.ts'
import { tokensOf } from '../../accounts/settings.ts'
import { nftCall } from './assets.ts'
import { listed, STRANGER_GAS } from './cargo.ts'
import { checkCanLeave, floatFor, gasReserve, missingSetUp, oneTransfer, requireAmount } from './funding.ts'
import { checkFees, riskToFunds } from './inward.ts'
import { plainStep, tokenStep, withEthStep } from './plain-step.ts'
import { blocker, chargedTo, join, NOTHING, warning, type IntentOf, type Situation, type StepsPlan } from './plan.ts'
import { checkedHolding, tokenAt } from './token-checks.ts'

// From an ordinary address into the account. Each asset takes a transaction of its own.

type MoveIn = IntentOf<'moveIn'>

const TITLE = 'Move in'
/** Each is a row of the outbox, and takes several requests to plan. */
const MAX_MOVED_IN = 50

function tooLittle(text: string): StepsPlan {
  return join(blocker({ code: 'balance', text }))
}

/** The user must learn which asset to untick. Some spam exists only to burn its victim's gas. */
function named(step: StepsPlan, name: string, isKnown: boolean): StepsPlan {
  const blockers = step.blockers.map((notice) => ({ ...notice, text: `${name}: ${notice.text}` }))
  const isCostly = !isKnown && step.charges.some(({ cost }) => cost.gas.expected > STRANGER_GAS)
  const text = `${name}: its transfer takes far more gas than an honest one. Leave it where it is, or add the token if you trust it.`
  return join({ ...step, blockers }, isCostly ? blocker({ code: 'will-fail', text }) : NOTHING)
}

async function moveToken(situation: Situation, from: Address, token: Token, amount?: bigint): Promise<StepsPlan> {
  const { held, found } = await checkedHolding(situation, token, from, [])
  if (amount !== undefined && amount > held) {
    return join(found, tooLittle(`The address holds only ${formatAmount(held, token.decimals)}.`))
  }
  const leg = { title: TITLE, from, to: situation.account.address }
  return join(found, held ? await tokenStep(situation, leg, token, amount ?? held) : NOTHING)
}

async function moveNft(
  situation: Situation,
  from: Address,
  token: Token,
  { tokenId, amount }: { tokenId: bigint; amount: bigint },
): Promise<StepsPlan> {
  const { client, head, account } = situation
  const { amount: held, isUnique } = (await amountsHeld(client, head, from, [{ token, tokenId }]))[0]!
  if (!held || held < amount)
    return tooLittle(held ? `The address holds only ${held}.` : 'The address does not own it.')
  const [to, contract] = [account.address, token.address]
  const standard = isUnique ? ((await nftStandard(client, contract)) ?? 'early') : 'erc1155'
  const data = await nftCall(situation, standard, { contract, tokenId, to, amount }, from)
  const summary = { title: TITLE, from, payments: [{ to, amount, token, tokenId }], choice: null }
  return plainStep(situation, summary, { to: contract, value: 0n, data })
}

async function assetSteps(situation: Situation, { from, tokens, nfts = [], amounts }: MoveIn): Promise<StepsPlan> {
  const { wallet, network, client } = situation
  const known = withMainTokens(network.chainId, tokensOf(await wallet.settings.get(), network.chainId))
  const strangers: string[] = []
  let plan = NOTHING
  for (const address of new Set(tokens)) {
    const listedToken = known.find((token) => token.address === address)
    const token = listedToken ?? (await tokenAt(situation, address))
    if (!listedToken) strangers.push(token.symbol)
    plan = join(plan, named(await moveToken(situation, from, token, amounts?.[address]), token.symbol, !!listedToken))
  }
  for (const nft of new Map(nfts.map((it) => [`${it.contract}/${it.tokenId}`, it])).values()) {
    const token = await readCollection(client, nft.contract)
    plan = join(plan, named(await moveNft(situation, from, token, nft), `${token.symbol} #${nft.tokenId}`, false))
  }
  const text = `Not among your tokens or the main ones: ${listed(strangers)}. Anyone can give a token any name.`
  return strangers.length > 0 ? join(warning({ code: 'other', text }), plan) : plan
}

/** The fee address pays if it can and still pay for a payment. A newcomer's is empty, so then the old address does. */
async function setUpStep(situation: Situation, from: Address, float: bigint): Promise<StepsPlan> {
  const { feeAddress } = situation
  const held = await situation.balanceOf(feeAddress)
  const usual = held > float ? await missingSetUp(situation) : null
  return usual && held - chargedTo(usual, feeAddress) >= float ? usual : missingSetUp(situation, from)
}

/** What the fee address lacks of `reserve` comes out of the amount that the user chose, and is never sent on top. */
async function withEth(situation: Situation, before: StepsPlan, intent: MoveIn, reserve: bigint): Promise<StepsPlan> {
  const { account, feeAddress, network } = situation
  const { from, amounts } = intent
  const left = async (address: Address): Promise<bigint> =>
    (await situation.balanceOf(address)) - chargedTo(before, address)
  const lacking = from === feeAddress ? 0n : reserve - (await left(feeAddress))
  // At most half, so that a small amount does not all end up outside the account.
  const gasMoney = smaller(lacking, (amounts?.eth ?? (await left(from))) / 2n)
  const forGas = { title: 'Gas for the fee address', from, to: feeAddress }
  const withGas = gasMoney > 0n ? (await withEthStep(situation, before, forGas, gasMoney)).plan : before
  const keep = from === feeAddress ? reserve : 0n
  const exact = amounts?.eth && amounts.eth - (gasMoney > 0n ? gasMoney : 0n)
  const leg = { title: TITLE, from, to: account.address }
  const { plan, spare } = await withEthStep(situation, withGas, leg, exact ?? { keep })
  if (exact === undefined || exact <= spare - keep) return plan
  const missing = coins(network, exact - (spare - keep))
  return join(plan, tooLittle(`That is ${missing} too much, since gas has to be paid too. Enter less, or choose Max.`))
}

/** The set-up goes first, so that funds can leave again. Tokens go before the ETH, which pays for their gas. */
export async function planMoveIn(situation: Situation, intent: MoveIn): Promise<StepsPlan> {
  const { from, tokens, nfts = [], amounts = {} } = intent
  keyOfAddress(situation.contents, from)
  if (tokens.length + nfts.length > MAX_MOVED_IN) {
    throw new InputError(`One move takes at most ${MAX_MOVED_IN} tokens and NFTs. Move the others afterwards.`)
  }
  for (const amount of [...Object.values(amounts), ...nfts.map((nft) => nft.amount)]) requireAmount(amount!)

  const transfer = await oneTransfer(situation)
  const setsUp = intent.setUp && situation.contracts === 'missing'
  const reserve = setsUp ? floatFor(situation, transfer) : await gasReserve(situation, transfer)
  const first = setsUp ? await setUpStep(situation, from, reserve) : checkCanLeave(situation)
  const risk = riskToFunds(situation)
  const assets = join(risk ? warning(risk) : NOTHING, first, await assetSteps(situation, intent))
  const plan = intent.eth ? await withEth(situation, assets, intent, reserve) : assets
  if (plan.steps.length > first.steps.length) return join(plan, checkFees(situation, plan))
  const text = setsUp
    ? `${from} has too little ${situation.network.coin} to set this network up and still move any.`
    : `There is nothing to move from ${from}.`
  return join(plan, tooLittle(text))
}
