// What can be measured. Pure data, so that a page can list it without the code; load.ts has the code.
import { implementationLabels, schemes, walletSchemes, type SchemeInfo } from '../../../wasm/schemes.ts'
import { isMlDsa, signedAlgorithm } from '../../core/protocol/choice.ts'
import type { Contender, Engine } from './contender.ts'

const NOBLE_SECP256K1 = '@noble/secp256k1 (JS)'
const NOBLE_CURVES = '@noble/curves (JS)'
const WEB_CRYPTO = 'WebCrypto (native)'
const LIBOQS_JS = implementationLabels['liboqs-js']

export const ML_DSA_SETS: readonly string[] = schemes.map(({ name }) => name).filter(isMlDsa)

export const hybridName = (algorithm: string): string => signedAlgorithm({ algorithm, mode: 'hybrid' })

/** A further implementation of the same algorithm. */
function variant(base: Contender, engine: Engine, implementation: string): Contender {
  return { ...base, id: `${base.id}@${engine}`, engine, implementation }
}

function singles({ name, family, level, implementation }: SchemeInfo): Contender[] {
  const ours: Contender = {
    id: name,
    algorithm: name,
    family,
    level: level || null,
    engine: 'twofold',
    implementation: implementationLabels[implementation],
  }
  if (name === 'ECDSA')
    return [ours, variant(ours, 'noble', NOBLE_SECP256K1), variant(ours, 'noble-curves', NOBLE_CURVES)]
  if (!isMlDsa(name)) return [ours]
  return [
    ours,
    { ...variant(ours, 'prepared', `${ours.implementation}, prepared key`), oneKey: true, timed: ['sign', 'verify'] },
    variant(ours, 'webcrypto', WEB_CRYPTO),
    variant(ours, 'liboqs-js', LIBOQS_JS),
    variant(ours, 'liboqs', implementationLabels.liboqs),
    variant(ours, 'noble', '@noble/post-quantum (JS)'),
  ]
}

function hybrids({ name, level, implementation }: SchemeInfo): Contender[] {
  const ours: Contender = {
    id: hybridName(name),
    algorithm: hybridName(name),
    hybridOf: name,
    family: 'Hybrid',
    level,
    engine: 'twofold',
    implementation: `${implementationLabels[implementation]} + ${implementationLabels.libsecp256k1}`,
  }
  if (!isMlDsa(name)) return [ours]
  return [
    ours,
    { ...variant(ours, 'checked', 'Twofold, then checked by liboqs + our ECDSA recovery'), timed: ['sign', 'verify'] },
    variant(ours, 'liboqs-js', `${LIBOQS_JS} + ${NOBLE_SECP256K1}`),
  ]
}

function curve(algorithm: string, family: string): Contender {
  return { id: algorithm, algorithm, family, level: null, engine: 'noble-curves', implementation: NOBLE_CURVES }
}

const withNative = (row: Contender) => [row, variant(row, 'webcrypto', WEB_CRYPTO)]

const rsa: Contender = {
  ...curve('RSA-15360', 'RSA'),
  engine: 'webcrypto',
  implementation: `${WEB_CRYPTO}, key from BigInt (JS)`,
  oneKey: true,
  // Both figures are those of García-Cid et al.
  keygenSeconds: 160,
  maxDigestBytes: 256,
}

/** A new row in wasm/schemes.ts appears here by itself. */
export const CONTENDERS: readonly Contender[] = [
  ...schemes.flatMap(singles),
  ...walletSchemes.flatMap(hybrids),
  ...['P-256', 'P-384', 'P-521'].flatMap((name) => withNative(curve(name, 'ECDSA'))),
  curve('brainpoolP256r1', 'ECDSA'),
  curve('brainpoolP512r1', 'ECDSA'),
  ...withNative(curve('Ed25519', 'EdDSA')),
  curve('BIP-340', 'Schnorr'),
  rsa,
]
