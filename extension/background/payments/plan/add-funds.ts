import { larger } from '../../../core/chain/fees.ts'
import { withMainTokens } from '../../../core/chain/main-tokens.ts'
import { heldTokens, probe } from '../../../core/chain/probe.ts'
import { coins } from '../../accounts/notices.ts'
import { tokensOf } from '../../accounts/settings.ts'
import type { Funding } from '../views.ts'
import { leftBehind } from './cargo.ts'
import { checkCanLeave, floatFor, missingSetUp, oneTransfer } from './funding.ts'
import { checkFees, riskToFunds } from './inward.ts'
import { openRows } from './open-rows.ts'
import { tokenStep, withEthStep } from './plain-step.ts'
import { blocker, chargedTo, join, NOTHING, type Findings, type Situation, type StepsPlan } from './plan.ts'
import { checkedHolding } from './token-checks.ts'

// From what has arrived on the fee address to an account that can pay: the set-up, the tokens, and the ETH.

const TITLE = 'Add funds'
/** Once the account holds something, a surplus is moved only if it is this many times the fee of moving it. */
const WORTH_MOVING = 10n

/** Only added and main tokens are taken. One that cannot move must not hold up the rest. */
async function tokenSteps(situation: Situation): Promise<StepsPlan> {
  const { wallet, network, client, head, feeAddress, account } = situation
  const known = withMainTokens(network.chainId, tokensOf(await wallet.settings.get(), network.chainId))
  if (known.length === 0) return NOTHING
  const questions = known.map(({ address }) => heldTokens(address, feeAddress))
  const balances = await probe(client, head, questions)
  const stuck: string[] = []
  let plan = NOTHING
  for (const token of known.filter((_, i) => balances[i])) {
    const { held, found } = await checkedHolding(situation, token, feeAddress, [])
    const leg = { title: TITLE, from: feeAddress, to: account.address }
    const step = join(found, await tokenStep(situation, leg, token, held))
    if (step.blockers.length > 0) stuck.push(token.symbol)
    else plan = join(plan, step)
  }
  return join(plan, leftBehind(stuck, 'the transfer fails, or the token has changed its decimals'))
}

/** What an open row moves or deploys would be planned a second time. */
async function checkIdle(situation: Situation): Promise<Findings> {
  const isBusy = (await openRows(situation)).some(({ summary }) => summary.from === situation.feeAddress)
  const text = 'An earlier transaction of this address is still open. The rest follows once it has ended.'
  return isBusy ? blocker({ code: 'queued', text }) : NOTHING
}

function nothingToAdd({ network, feeAddress }: Situation, missing: bigint): Findings {
  const text =
    missing > 0n
      ? `Nothing can go into the account yet. Send more than ${coins(network, missing)} to ${feeAddress}.`
      : `What lies on ${feeAddress} is kept for gas. There is nothing to add.`
  return blocker({ code: 'balance', text })
}

/** The set-up comes first and each step waits for the one before, so funds go in only where they can leave again. */
export async function planAddFunds(situation: Situation): Promise<StepsPlan> {
  const { feeAddress, account } = situation
  const canLeave = checkCanLeave(situation)
  if (canLeave.blockers.length > 0) return canLeave
  const risk = riskToFunds(situation)
  if (risk) return join(blocker(risk))

  const transfer = await oneTransfer(situation)
  const float = floatFor(situation, transfer)
  const [setUp, tokens] = [await missingSetUp(situation), await tokenSteps(situation)]
  const before = join(setUp, tokens)
  const leg = { title: TITLE, from: feeAddress, to: account.address }
  const { plan: withEth, spare } = await withEthStep(situation, before, leg, { keep: float })

  const held = await situation.balanceOf(feeAddress)
  const deposit = withEth.charges[before.charges.length]
  const isEmpty = (await situation.balanceOf(account.address)) === 0n
  const deposits = deposit && (isEmpty || deposit.value >= WORTH_MOVING * deposit.cost.maximum)
  const plan = deposits ? withEth : before
  const canPayAfter = plan.steps.length > 0 && held - chargedTo(plan, feeAddress) >= transfer

  const funding: Funding = {
    address: feeAddress,
    held,
    tokens: tokens.steps.flatMap(({ summary }) => summary.payments),
    kept: canPayAfter ? plan.charges.reduce((left, { cost, value }) => left - cost.expected - value, held) : held,
    float,
    setUp: setUp.steps.length > 0 ? setUp.charges.reduce((sum, { cost }) => sum + cost.expected, 0n) : null,
    missing: larger(float - spare, 0n),
  }
  const ofFunds = canPayAfter ? NOTHING : nothingToAdd(situation, funding.missing)
  return { ...join(await checkIdle(situation), ofFunds, plan, checkFees(situation, plan)), funding }
}
