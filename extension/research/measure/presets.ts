import { LMS } from '../../../wasm/schemes.ts'
import { KHRYPKO } from '../published/khrypko.ts'
import { RAIHAN } from '../published/raihan.ts'
import { SCHEMITT } from '../published/schemitt.ts'
import type { Publication } from '../published/types.ts'
import { hybridName, ML_DSA_SETS } from '../schemes/catalogue.ts'
import type { Plan } from './plan.ts'

export type PresetId = 'quick' | 'paper-000' | 'paper-001' | 'paper-002' | 'engines' | 'custom'

export type Preset = {
  name: string
  description: string
  plan: Plan
  /** The papers print means. Elsewhere the median leads, since one pause of the machine does not move it. */
  statistic: 'median' | 'mean'
  /** Figures to show beside the measured ones; the first by default. */
  published: Publication[]
}

const messageBytes = 32

export const PRESETS: Record<PresetId, Preset> = {
  quick: {
    name: 'Quick',
    description: 'In under 30 seconds: each family that the wallet signs with, and ML-DSA-65 beside its peers.',
    plan: {
      schemes: [
        ...[
          'ECDSA',
          'ML-DSA-44',
          'ML-DSA-65',
          'ML-DSA-65@webcrypto',
          'ML-DSA-65@liboqs-js',
          'ML-DSA-65@noble',
          'ML-DSA-87',
        ],
        ...[hybridName('ML-DSA-65'), `${hybridName('ML-DSA-65')}@liboqs-js`, 'Falcon-512', 'MAYO-1', 'SNOVA_24_5_4'],
        LMS.name,
      ],
      ...{ warmups: 100, runs: 1000, messageBytes, maxSecondsPerScheme: 1 },
    },
    statistic: 'median',
    published: [RAIHAN],
  },
  'paper-000': {
    name: 'Raihan and Rahmatulloh',
    description: 'Their Tables II and III: 12 single and 11 hybrid schemes, with gas.',
    plan: { schemes: Object.keys(RAIHAN.rows), warmups: 3, runs: 50, messageBytes },
    statistic: 'mean',
    published: [RAIHAN],
  },
  'paper-001': {
    name: 'Khrypko',
    description: 'ECDSA, Ed25519 and BIP-340 Schnorr, here all from one library.',
    plan: { schemes: ['ECDSA@noble-curves', 'Ed25519', 'BIP-340'], warmups: 20, runs: 1000, messageBytes },
    statistic: 'mean',
    published: [KHRYPKO],
  },
  'paper-002': {
    name: 'Schemitt et al.',
    description: 'Their Table 4: sixteen variants of ECDSA, ML-DSA, Dilithium, Falcon and MAYO.',
    plan: { schemes: Object.keys(SCHEMITT.Desktop.rows), warmups: 1000, runs: 10_000, messageBytes },
    statistic: 'mean',
    published: Object.values(SCHEMITT),
  },
  engines: {
    name: 'Engines',
    description: 'Our ML-DSA and hybrid signing against WebCrypto, liboqs-js and noble, taking turns.',
    plan: {
      schemes: ML_DSA_SETS.flatMap((name) => [
        ...['', '@prepared', '@webcrypto', '@liboqs-js', '@noble'].map((tag) => name + tag),
        ...['', '@checked', '@liboqs-js'].map((tag) => hybridName(name) + tag),
      ]),
      ...{ warmups: 200, runs: 2000, messageBytes },
    },
    statistic: 'median',
    published: [RAIHAN],
  },
  custom: {
    name: 'Custom',
    description: 'Any schemes, counts and message size.',
    plan: { schemes: ['ECDSA', 'ML-DSA-65', hybridName('ML-DSA-65')], warmups: 20, runs: 200, messageBytes },
    statistic: 'median',
    published: [RAIHAN, ...Object.values(SCHEMITT), KHRYPKO],
  },
}

/** The ids of the papers' presets stay, since stored runs and the library's users hold them. People see authors. */
const AUTHORS: Record<string, string> = { 'paper-000': 'raihan', 'paper-001': 'khrypko', 'paper-002': 'schemitt' }

/** What a preset is called in arguments, links and file names. */
export function presetSlug(id: string): string {
  return Object.hasOwn(AUTHORS, id) ? AUTHORS[id]! : id
}

/** The preset with this slug or id. */
export function findPreset(name: string): PresetId | undefined {
  return (Object.keys(PRESETS) as PresetId[]).find((id) => id === name || presetSlug(id) === name)
}
