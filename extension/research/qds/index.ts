export { forgeSignature, searchKeyBlocks, signToRepudiate } from './attacks.ts'
export { compareWithQds } from './comparison.ts'
export { figure5Plan, figure5Schemes, type ComparisonPlan, type ComparisonRow } from './figure5.ts'
export type { QdsHashName } from './hashes.ts'
export { readKeyContainer, writeKeyContainer } from './key-container.ts'
export {
  linkMilliseconds,
  paperLinkBitsPerSecond,
  qdsDistribute,
  simulatedQkdKey,
  type QkdKey,
  type QkdLinks,
} from './keys.ts'
export { figure3Plan, simulateAttacks, type AttackOdds, type AttackOddsPlan } from './monte-carlo.ts'
export { paperQdsParameters, qdsSizes, type QdsParameters, type QdsSizes } from './parameters.ts'
export { playQds, playQdsAttack, type AttackOutcome, type QdsAttack, type QdsTranscript } from './play.ts'
export { KeyReuseError, loadQds, qdsSign, qdsVerify } from './protocol.ts'
export type { Qds, QdsParties, QdsSigner, QdsVerdict, QdsVerifier } from './protocol.ts'
export { guessProbability, qdsSecurity, repudiationProbability, repudiationRisk } from './security.ts'
export {
  defaultQdsTiming,
  figure4Setups,
  measureQds,
  type QdsMeasurement,
  type QdsSetup,
  type QdsTimingPlan,
} from './sweeps.ts'
