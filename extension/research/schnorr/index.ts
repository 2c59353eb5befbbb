export { compareMusig, defaultMusigPlan, type MusigComparison, type MusigPlan } from './compare.ts'
export { musigAggregateKey, musigSign, musigVerify, type MusigTranscript } from './musig.ts'
