import type { Address } from 'viem'
import { TwofoldError } from '../../../core/base/errors.ts'
import { deploymentTransaction, trialDeployment } from '../../../core/chain/deploy.ts'
import { contractsAt, contractsFor, missingOf, sharedContract, statusOf } from '../../../core/chain/shared-contracts.ts'
import { InputError } from '../../../core/input/errors.ts'
import { choiceOf } from '../../../core/protocol/keys.ts'
import { contractVersion } from '../../../core/protocol/versions.ts'
import { firstKeys, keyOfAddress } from '../../accounts/accounts.ts'
import { transferCost } from '../../accounts/costs.ts'
import { coins, contractsNotice } from '../../accounts/notices.ts'
import { openFromPayer } from './open-rows.ts'
import { requireKeys } from './operation-step.ts'
import { plainStep, withEthStep } from './plain-step.ts'
import { blocker, chargedTo, join, NOTHING, warning, type IntentOf, type Situation, type StepsPlan } from './plan.ts'
import { routeOf } from './route.ts'

// The intents that are plain transactions of an ordinary address. Only ECDSA signs them.

/** The most that the account's next payment takes from the fee address, if it is a Full one. */
export async function oneTransfer(situation: Situation): Promise<bigint> {
  const { account, state } = situation
  return (
    await transferCost(situation, account.version, choiceOf(requireKeys(situation).keys), state ? 'later' : 'first')
  ).maximum
}

/**
 * What a fee address should keep. Version 2 repays each fee, so one payment is enough, with half as much again for a
 * message, a token or a rise of the price. Version 1 repays nothing, and keeps three.
 */
export function floatFor({ account }: Situation, transfer: bigint): bigint {
  return contractVersion(account.version).hasTerms ? transfer + transfer / 2n : 3n * transfer
}

/** The deployments that the account lacks here, paid by the fee address unless `payer` is named. */
export async function missingSetUp(situation: Situation, payer?: Address): Promise<StepsPlan> {
  if (situation.contracts !== 'missing') return NOTHING
  return planSetUpNetwork({ ...situation, route: routeOf(payer) }, { kind: 'setUpNetwork' })
}

/** What stays on the fee address when all else goes into the account. It also pays for a set-up that is still to come. */
export async function gasReserve(situation: Situation, transfer: bigint): Promise<bigint> {
  return floatFor(situation, transfer) + chargedTo(await missingSetUp(situation), situation.feeAddress)
}

/** Funds go in only where they can come out again. */
export function checkCanLeave(situation: Situation): StepsPlan {
  const notice = contractsNotice(situation)
  if (!notice) return NOTHING
  return join(situation.contracts === 'missing' ? warning(notice) : blocker(notice))
}

export function requireAmount(amount: bigint | 'max'): void {
  if (amount !== 'max' && amount <= 0n) throw new InputError('Enter an amount above 0.')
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
