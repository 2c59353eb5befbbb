import type { Publication } from './types.ts'

type Line = [algorithm: string, keygen: number, bytes: number, sign: number, verify: number, both: number, gas: number]

const lines: Line[] = [
  ['ECDSA', 0.068, 65, 0.096, 0.062, 0.158, 25828],
  ['Falcon-512', 7.916, 655, 0.293, 0.068, 0.362, 35268],
  ['MAYO-1', 0.098, 454, 0.268, 0.113, 0.382, 32064],
  ['SNOVA_24_5_4', 0.139, 248, 0.575, 0.121, 0.696, 28768],
  ['ML-DSA-44', 0.046, 2420, 0.119, 0.038, 0.158, 63220],
  ['ML-DSA-65', 0.071, 3309, 0.187, 0.063, 0.25, 77504],
  ['MAYO-3', 0.209, 681, 0.546, 0.241, 0.788, 35660],
  ['SNOVA_37_8_4', 0.583, 376, 1.64, 0.365, 2.005, 30816],
  ['ML-DSA-87', 0.108, 4627, 0.22, 0.098, 0.318, 98304],
  ['Falcon-1024', 25.514, 1274, 0.587, 0.131, 0.718, 45172],
  ['MAYO-5', 0.554, 964, 1.295, 0.519, 1.814, 40164],
  ['SNOVA_60_10_4', 2.101, 576, 4.372, 1.0, 5.372, 33980],
  ['Hybrid-Secp256k1-Falcon-512', 8.465, 767, 0.414, 0.143, 0.557, 36284],
  ['Hybrid-Secp256k1-MAYO-1', 0.24, 562, 0.383, 0.188, 0.572, 33056],
  ['Hybrid-Secp256k1-SNOVA_24_5_4', 0.281, 362, 0.647, 0.196, 0.844, 29796],
  ['Hybrid-Secp256k1-ML-DSA-44', 0.177, 2531, 0.237, 0.118, 0.355, 64260],
  ['Hybrid-Secp256k1-ML-DSA-65', 0.213, 3420, 0.313, 0.144, 0.458, 78448],
  ['Hybrid-Secp256k1-MAYO-3', 0.35, 789, 0.653, 0.317, 0.97, 36640],
  ['Hybrid-Secp256k1-SNOVA_37_8_4', 0.722, 490, 1.742, 0.432, 2.175, 31844],
  ['Hybrid-Secp256k1-ML-DSA-87', 0.25, 4738, 0.35, 0.173, 0.523, 99344],
  ['Hybrid-Secp256k1-Falcon-1024', 23.975, 1381, 0.734, 0.211, 0.945, 46080],
  ['Hybrid-Secp256k1-MAYO-5', 0.66, 1072, 1.494, 0.716, 2.21, 41216],
  ['Hybrid-Secp256k1-SNOVA_60_10_4', 2.248, 691, 4.474, 1.079, 5.554, 35008],
]

export const RAIHAN: Publication = {
  authors: 'Raihan and Rahmatulloh',
  title: 'Implementation of ECDSA and MLDSA Digital Signature Schemes for Transaction Authentication on Blockchain',
  place: 'Tables II and III',
  hardware: 'Intel Core i5-6300U, native liboqs from Go',
  decimals: 3,
  rows: Object.fromEntries(
    lines.map(([algorithm, keygen, signatureBytes, sign, verify, both, estimatedGas]) => [
      algorithm,
      {
        keygen: { mean: keygen },
        sign: { mean: sign },
        verify: { mean: verify },
        roundTrip: { mean: both },
        signatureBytes,
        estimatedGas,
      },
    ]),
  ),
}
