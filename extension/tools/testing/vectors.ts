// Each file of vectors is one JSON object with a `cases` array, and bytes are lower-case hex without 0x. These are the
// files, their sources, and the fields of a case.
// - ml-dsa-keygen.json, from NIST, ACVP-Server, ML-DSA-keyGen-FIPS204:
//   parameterSet, seed, pk, sk.
// - ml-dsa-siggen.json, from NIST, ACVP-Server, ML-DSA-sigGen-FIPS204, external and pure:
//   parameterSet, deterministic, sk, message, context, rnd, signature.
// - ml-dsa-sigver.json, from NIST, ACVP-Server, ML-DSA-sigVer-FIPS204, external and pure:
//   parameterSet, pk, message, context, signature, valid, reason.
// - liboqs-sig-kats.json, from liboqs, tests/KATs/sig/kats.json:
//   algorithm, liboqsVersion, single, all.
// - bip340.json, from BIP-340, test-vectors.csv:
//   index, secretKey, publicKey, auxRand, message, signature, valid, comment.
// - bip327.json, from BIP-327, vectors:
//   operation, outcome, the inputs, and expected or error.
// - ed25519.json, from RFC 8032, section 7.1:
//   name, secretKey, publicKey, message, signature.
// - bip39.json, from trezor/python-mnemonic and bip32JP:
//   language, entropy, mnemonic, passphrase, seed, xprv.
// - keystore-v3.json, from ethereum/tests, KeyStoreTests:
//   name, password, privateKey, keystore.
// - eip55.json, from ERC-55:
//   address, checksummed.
import { existsSync, readFileSync } from 'node:fs'
import { describe, it } from 'vitest'

/**
 * A suite over a file of public test vectors. They are not part of the project: they are looked for in
 * $TWOFOLD_VECTORS, else in ../shared/vectors. Without the file the suite is skipped, and says why.
 */
export function describeVectors(title: string, file: string, suite: (cases, whole) => void) {
  const folder = process.env.TWOFOLD_VECTORS ?? new URL('../../../../shared/vectors', import.meta.url).pathname
  const path = `${folder}/${file}`
  describe(title, () => {
    if (!existsSync(path)) {
      console.warn(`Skipped "${title}": the public test vectors ${file} are absent. See docs/testing.md.`)
      return it.skip(`needs the public test vectors ${file}`, () => {})
    }
    const whole = JSON.parse(readFileSync(path, 'utf8'))
    suite(whole.cases, whole)
  })
}
