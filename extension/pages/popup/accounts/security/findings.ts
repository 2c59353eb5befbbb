import { lossesOf, type Loss } from './losses.ts'
import { nextStep, type Step } from './next-step.ts'
import { rulingsOf, type Ruling } from './rules.ts'
import type { Situation } from './situation.ts'
import { theftOf } from './theft.ts'

export interface Findings {
  step: Step | null
  theft: ReturnType<typeof theftOf>
  losses: Loss[]
  rulings: Ruling[]
}

/** All that the security page says. Pure. */
export function findingsOf(situation: Situation): Findings {
  return {
    step: nextStep(situation),
    theft: theftOf(situation),
    losses: lossesOf(situation),
    rulings: rulingsOf(situation),
  }
}
