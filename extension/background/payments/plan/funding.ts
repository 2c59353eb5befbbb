import { TwofoldError } from '../../../core/base/errors.ts'
import { deploymentTransaction, trialDeployment } from '../../../core/chain/deploy.ts'
import { smaller } from '../../../core/chain/fees.ts'
import { contractsAt, contractsFor, missingOf, sharedContract, statusOf } from '../../../core/chain/shared-contracts.ts'
import { InputError } from '../../../core/input/errors.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { firstKeys, keyOfAddress } from '../../accounts/accounts.ts'
import { transferCost } from '../../accounts/costs.ts'
import { coins, contractsNotice } from '../../accounts/notices.ts'
import { openFromPayer } from './open-rows.ts'
import { requireKeys } from './operation-step.ts'
import { plainStep, tokenStep, withEthStep } from './plain-step.ts'
import { blocker, chargedTo, join, NOTHING, warning, type IntentOf, type Situation, type StepsPlan } from './plan.ts'
import { USUAL_ROUTE } from './route.ts'
import { checkedHolding, tokenAt } from './token-checks.ts'

// The intents that are plain transactions of an ordinary address. Only ECDSA signs them.

/** How many payments the reserve on a fee address should pay for. */
const RESERVE_TRANSFERS = 3n

async function oneTransfer(situation: Situation): Promise<bigint> {
  const { account, state } = situation
  return (
    await transferCost(situation, account.version, choiceOf(requireKeys(situation).keys), state ? 'later' : 'first')
  ).maximum
}

/** What stays on the fee address when all else goes into the account. It also pays for a set-up that is still to come. */
async function gasReserve(situation: Situation, transfer: bigint): Promise<bigint> {
  const setUp =
    situation.contracts === 'missing'
      ? await planSetUpNetwork({ ...situation, route: USUAL_ROUTE }, { kind: 'setUpNetwork' })
      : NOTHING
  return RESERVE_TRANSFERS * transfer + chargedTo(setUp, situation.feeAddress)
}

/** Funds go in only where they can come out again. */
function checkCanLeave(situation: Situation): StepsPlan {
  const notice = contractsNotice(situation)
  if (!notice) return NOTHING
  return join(situation.contracts === 'missing' ? warning(notice) : blocker(notice))
}

function requireAmount(amount: bigint | 'max'): void {
  if (amount === 0n) throw new InputError('Enter an amount above 0.')
}

export async function planDeposit(situation: Situation, { amount }: IntentOf<'deposit'>): Promise<StepsPlan> {
  requireAmount(amount)
  const { network, feeAddress, account } = situation
  const least = await oneTransfer(situation)
  const leg = { title: 'Deposit', from: feeAddress, to: account.address }
  const sent = amount === 'max' ? { keep: await gasReserve(situation, least) } : amount
  const { plan, spare } = await withEthStep(situation, checkCanLeave(situation), leg, sent)
  if (amount === 'max' ? plan.steps.length > 0 : amount <= spare - least) return plan
  const text =
    spare <= least || amount === 'max'
      ? `The fee address has too little ${network.coin} to deposit any and still pay for gas. Add ${network.coin} to ${feeAddress}.`
      : `You can deposit at most ${coins(network, spare - least)}. The rest stays on the fee address to pay for gas${(await openFromPayer(situation, feeAddress)) > 0n ? ' and for payments that are still open' : ''}.`
  return join(plan, blocker({ code: 'balance', text }))
}

export async function planRefill(
  situation: Situation,
  { from, amount, to = situation.feeAddress }: IntentOf<'refill'>,
): Promise<StepsPlan> {
  requireAmount(amount)
  for (const address of [from, to]) keyOfAddress(situation.contents, address)
  if (from === to) throw new InputError('Choose another address than the one to be refilled.')
  const title = to === situation.feeAddress ? 'Refill fee address' : 'Refill address'
  const { plan } = await withEthStep(situation, NOTHING, { title, from, to }, amount === 'max' ? { keep: 0n } : amount)
  if (plan.steps.length > 0) return plan
  return join(plan, blocker({ code: 'balance', text: `${from} has too little ${situation.network.coin} to send any.` }))
}

/** Tokens go first, while the address still has ETH for their gas. */
export async function planMoveIn(
  situation: Situation,
  { from, tokens, eth: withEth }: IntentOf<'moveIn'>,
): Promise<StepsPlan> {
  const { account, feeAddress } = situation
  keyOfAddress(situation.contents, from)
  const reserve = await gasReserve(situation, await oneTransfer(situation))
  const inward = { title: 'Move in', from, to: account.address }
  let plan = checkCanLeave(situation)
  for (const address of new Set(tokens)) {
    const token = await tokenAt(situation, address)
    const { held, found } = await checkedHolding(situation, token, from, [])
    plan = join(plan, found, held ? await tokenStep(situation, inward, token, held) : NOTHING)
  }
  if (withEth) {
    const lacking = from === feeAddress ? 0n : reserve - (await situation.balanceOf(feeAddress))
    // At most half of what is there, so that a small balance does not all end up outside the account.
    const gasMoney = smaller(lacking, ((await situation.balanceOf(from)) - chargedTo(plan, from)) / 2n)
    const forGas = { title: 'Gas for the fee address', from, to: feeAddress }
    if (gasMoney > 0n) plan = (await withEthStep(situation, plan, forGas, gasMoney)).plan
    plan = (await withEthStep(situation, plan, inward, { keep: from === feeAddress ? reserve : 0n })).plan
  }
  if (plan.steps.length > 0) return plan
  return join(plan, blocker({ code: 'balance', text: `There is nothing to move from ${from}.` }))
}

/** Only what is still missing is planned, so an interrupted set-up goes on where it stopped. */
export async function planSetUpNetwork(
  situation: Situation,
  { algorithm }: IntentOf<'setUpNetwork'>,
): Promise<StepsPlan> {
  const { ground, network, inForce, account, route, feeAddress } = situation
  const own = contractsAt(account.version, [(inForce ?? firstKeys(account)).keys.verifier])
  const needed = [...own, ...contractsFor(account.version, algorithm ? [algorithm] : [])]
  const contracts = statusOf(ground, needed)
  if (contracts === 'ready') throw new TwofoldError(`${network.name} is already set up.`)
  if (contracts !== 'missing') throw new TwofoldError(contractsNotice({ contracts, network })!.text)
  // A deployment cannot be exported, so on that route the fee address pays.
  const from = route.submitter(feeAddress)?.payer ?? feeAddress
  keyOfAddress(situation.contents, from)
  let plan = NOTHING
  for (const name of missingOf(ground, needed)) {
    const payload = { ...deploymentTransaction(name), value: 0n }
    const trial = { ...trialDeployment(name, ground.absent), value: 0n }
    const title = `Deploy the ${sharedContract(name).title}`
    plan = join(plan, await plainStep(situation, { title, from, payments: [], choice: null }, payload, trial))
  }
  return plan
}
