// The one table of signature schemes. Pure data: importing it loads no WebAssembly. The build reads it too.

/** Whose code `loadScheme` runs. `twofold-simd` is our C; `liboqs-js` is the liboqs project's own build. */
export type Implementation = 'libsecp256k1' | 'twofold-simd' | 'twofold-plain' | 'liboqs' | 'liboqs-js'

export const implementationLabels: Record<Implementation, string> = {
  libsecp256k1: 'libsecp256k1 (WASM)',
  'twofold-simd': 'Twofold (WASM SIMD)',
  'twofold-plain': 'Twofold (JavaScript)',
  liboqs: 'liboqs 0.13.0 (WASM)',
  'liboqs-js': '@oqs/liboqs-js 0.15.1 (WASM)',
}

const families = {
  ECDSA: { implementation: 'libsecp256k1', seeded: true, context: false },
  'ML-DSA': { implementation: 'twofold-simd', seeded: true, context: true },
  Falcon: { implementation: 'liboqs', seeded: false, context: false },
  MAYO: { implementation: 'liboqs', seeded: false, context: false },
  SNOVA: { implementation: 'liboqs-js', seeded: false, context: false },
  Dilithium: { implementation: 'liboqs', seeded: false, context: false },
  'SPHINCS+': { implementation: 'liboqs', seeded: false, context: false },
  'SLH-DSA': { implementation: 'liboqs-js', seeded: false, context: false },
  LMS: { implementation: 'twofold-simd', seeded: false, context: false },
} as const

export type Family = keyof typeof families

export interface SchemeInfo<Name extends string = string> {
  /** The liboqs name, `ECDSA` or `LMS-SHA256-192`. */
  readonly name: Name
  readonly family: Family
  /** NIST security category; 0 for ECDSA, which a quantum computer breaks. */
  readonly level: 0 | 1 | 2 | 3 | 5
  /** In bytes. `signature` is the maximum if `variableSignature`. */
  readonly lengths: { readonly publicKey: number; readonly secretKey: number; readonly signature: number }
  readonly variableSignature: boolean
  /** Whether accounts may use it. The rest are for the benchmarks and the lab. */
  readonly wallet: boolean
  /** Whether `keygen` takes a 32-byte seed. */
  readonly seeded: boolean
  /** Whether `sign` and `verify` take a context string, and `sign` takes `rnd`. */
  readonly context: boolean
  readonly implementation: Implementation
}

function row<const Name extends string>(
  name: Name,
  family: Family,
  level: SchemeInfo['level'],
  [publicKey, secretKey, signature]: [number, number, number],
  { wallet = false, variableSignature = false } = {},
): SchemeInfo<Name> {
  const lengths = { publicKey, secretKey, signature }
  return { name, family, level, lengths, variableSignature, wallet, ...families[family] }
}

/** RFC 9858's LMS_SHA256_M24_H10 with LMOTS_SHA256_N24_W4, without the level count of HSS. */
export const LMS = { name: 'LMS-SHA256-192', leaves: 1024, publicKeyLength: 48, signatureLength: 1500 } as const

/** Of `loadLms`. The secret key of `loadScheme` has four more bytes, for its next leaf. */
export const lmsSecretKeyLength = 1600

export const schemes = [
  row('ECDSA', 'ECDSA', 0, [65, 32, 65], { wallet: true }),
  row('ML-DSA-44', 'ML-DSA', 2, [1312, 2560, 2420], { wallet: true }),
  row('ML-DSA-65', 'ML-DSA', 3, [1952, 4032, 3309], { wallet: true }),
  row('ML-DSA-87', 'ML-DSA', 5, [2592, 4896, 4627], { wallet: true }),
  row('Falcon-512', 'Falcon', 1, [897, 1281, 752], { wallet: true, variableSignature: true }),
  row('Falcon-1024', 'Falcon', 5, [1793, 2305, 1462], { wallet: true, variableSignature: true }),
  row('Falcon-padded-512', 'Falcon', 1, [897, 1281, 666]),
  row('Falcon-padded-1024', 'Falcon', 5, [1793, 2305, 1280]),
  row('MAYO-1', 'MAYO', 1, [1420, 24, 454], { wallet: true }),
  row('MAYO-2', 'MAYO', 1, [4912, 24, 186]),
  row('MAYO-3', 'MAYO', 3, [2986, 32, 681], { wallet: true }),
  row('MAYO-5', 'MAYO', 5, [5554, 40, 964], { wallet: true }),
  row('SNOVA_24_5_4', 'SNOVA', 1, [1016, 48, 248], { wallet: true }),
  row('SNOVA_37_8_4', 'SNOVA', 3, [4112, 48, 376], { wallet: true }),
  row('SNOVA_60_10_4', 'SNOVA', 5, [8016, 48, 576], { wallet: true }),
  row('Dilithium2', 'Dilithium', 2, [1312, 2528, 2420]),
  row('Dilithium3', 'Dilithium', 3, [1952, 4000, 3293]),
  row('Dilithium5', 'Dilithium', 5, [2592, 4864, 4595]),
  row('SPHINCS+-SHA2-128f-simple', 'SPHINCS+', 1, [32, 64, 17088]),
  row('SPHINCS+-SHA2-128s-simple', 'SPHINCS+', 1, [32, 64, 7856]),
  row('SPHINCS+-SHA2-256f-simple', 'SPHINCS+', 5, [64, 128, 49856]),
  row('SPHINCS+-SHA2-256s-simple', 'SPHINCS+', 5, [64, 128, 29792]),
  row('SPHINCS+-SHAKE-128f-simple', 'SPHINCS+', 1, [32, 64, 17088]),
  row('SPHINCS+-SHAKE-128s-simple', 'SPHINCS+', 1, [32, 64, 7856]),
  row('SPHINCS+-SHAKE-256f-simple', 'SPHINCS+', 5, [64, 128, 49856]),
  row('SPHINCS+-SHAKE-256s-simple', 'SPHINCS+', 5, [64, 128, 29792]),
  row('SLH_DSA_PURE_SHA2_128F', 'SLH-DSA', 1, [32, 64, 17088]),
  row('SLH_DSA_PURE_SHA2_128S', 'SLH-DSA', 1, [32, 64, 7856]),
  row('SLH_DSA_PURE_SHA2_192F', 'SLH-DSA', 3, [48, 96, 35664]),
  row('SLH_DSA_PURE_SHA2_192S', 'SLH-DSA', 3, [48, 96, 16224]),
  row('SLH_DSA_PURE_SHA2_256F', 'SLH-DSA', 5, [64, 128, 49856]),
  row('SLH_DSA_PURE_SHA2_256S', 'SLH-DSA', 5, [64, 128, 29792]),
  row('SLH_DSA_PURE_SHAKE_128F', 'SLH-DSA', 1, [32, 64, 17088]),
  row('SLH_DSA_PURE_SHAKE_128S', 'SLH-DSA', 1, [32, 64, 7856]),
  row('SLH_DSA_PURE_SHAKE_192F', 'SLH-DSA', 3, [48, 96, 35664]),
  row('SLH_DSA_PURE_SHAKE_192S', 'SLH-DSA', 3, [48, 96, 16224]),
  row('SLH_DSA_PURE_SHAKE_256F', 'SLH-DSA', 5, [64, 128, 49856]),
  row('SLH_DSA_PURE_SHAKE_256S', 'SLH-DSA', 5, [64, 128, 29792]),
  row(LMS.name, 'LMS', 3, [LMS.publicKeyLength, 4 + lmsSecretKeyLength, LMS.signatureLength]),
] as const

export type SchemeName = (typeof schemes)[number]['name']

/** The post-quantum sets that an account may use. */
export const walletSchemes: readonly SchemeInfo<SchemeName>[] = schemes.filter(
  ({ wallet, family }) => wallet && family !== 'ECDSA',
)

export function findScheme(name: string): SchemeInfo<SchemeName> | undefined {
  return schemes.find((scheme) => scheme.name === name)
}

/** The file, without `.wasm`, that holds liboqs's code for a scheme. liboqs-js ships a module per set. */
export function stockModuleName({ name, family, implementation }: SchemeInfo): string {
  const unit = implementation === 'liboqs-js' ? name.replace('_PURE', '') : family
  return `liboqs-${unit.toLowerCase().replaceAll('_', '-').replace('+', '')}`
}
