// The times that García-Cid et al. state in their section 5, in milliseconds: C++ with OpenSSL on a Core i7-1185G7.
// The rest stand only in their plots. For comparison only.

type Times = { signMs?: number; verifyMs?: number; keygenAndSignMs?: number }

const both = (ms: number): Times => ({ signMs: ms, verifyMs: ms })

/** By sweep and value. */
export const FIGURE_4: Record<string, Record<number, Times>> = {
  messageBytes: { 1: both(0.023), 10: both(0.023), 100: both(0.023), 1000: both(0.023), 1_000_000: both(2) },
  blocks: { 16: { signMs: 0.0517, verifyMs: 0.0445 }, 64: { signMs: 0.1106, verifyMs: 0.0916 } },
  keyBytes: { 256: both(0.0418), 2048: both(0.0573) },
}

export const FIGURE_5: Record<string, Times> = {
  'Q-DS-256': { keygenAndSignMs: 220, verifyMs: 0.0417 },
  'RSA-15360': { keygenAndSignMs: 160_000 },
  'P-521': { keygenAndSignMs: 0.5229, verifyMs: 0.5075 },
  Dilithium5: { keygenAndSignMs: 0.2115, verifyMs: 0.0867 },
  'Falcon-1024': { verifyMs: 0.0957 },
  'SPHINCS+-SHA2-256f-simple': { verifyMs: 0.8625 },
  'SPHINCS+-SHAKE-256f-simple': { verifyMs: 1.5174 },
}
