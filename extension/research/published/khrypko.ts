import type { Publication } from './types.ts'

/** Each scheme ran in another Python library, so the order of these times says nothing about the algorithms. */
export const KHRYPKO: Publication = {
  authors: 'Khrypko',
  title: 'Comparison of Digital Signature Algorithms based on Elliptic curves for Blockchain Technologies',
  place: 'Tables 1 and 2',
  hardware: 'Intel Core i5-8250U, three different Python libraries',
  decimals: 1,
  rows: {
    ECDSA: { keygen: { mean: 4.3 }, sign: { mean: 3.1 }, verify: { mean: 3.7 }, signatureBytes: 70 },
    Ed25519: { keygen: { mean: 2.1 }, sign: { mean: 2.3 }, verify: { mean: 2.0 }, signatureBytes: 64 },
    'BIP-340': { keygen: { mean: 1.8 }, sign: { mean: 2.0 }, verify: { mean: 1.9 }, signatureBytes: 64 },
  },
}
