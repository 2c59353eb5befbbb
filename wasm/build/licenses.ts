// The licences of the third-party code inside the modules, taken from its sources.
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crateSource, liboqsCrate, secp256k1Crate } from './crates.ts'
import { liboqsJsFile } from './extract.ts'

export async function licenseText(): Promise<string> {
  const [liboqs, secp256k1] = [await crateSource(liboqsCrate), await crateSource(secp256k1Crate)]
  const read = (...parts: string[]) => readFileSync(join(...parts), 'utf8').trim()
  const ofScheme = (path: string) => read(liboqs, 'src/sig', path)
  const openingComments = (path: string) => read(liboqs, 'src/common', path).split(/^#/m)[0]!.trim()
  const sections = {
    'liboqs 0.13.0': read(liboqs, 'LICENSE.txt'),
    'ML-DSA, in liboqs': ofScheme('ml_dsa/pqcrystals-dilithium-standard_ml-dsa-44_ref/LICENSE'),
    'Dilithium, in liboqs': ofScheme('dilithium/pqcrystals-dilithium_dilithium2_ref/LICENSE'),
    'Falcon, in liboqs': ofScheme('falcon/pqclean_falcon-512_clean/LICENSE'),
    'MAYO, in liboqs': `${ofScheme('mayo/pqmayo_mayo-1_opt/NOTICE')}\n\n${ofScheme('mayo/pqmayo_mayo-1_opt/LICENSE')}`,
    'SPHINCS+, in liboqs': ofScheme('sphincs/pqclean_sphincs-sha2-128f-simple_clean/LICENSE'),
    'AES, in liboqs': openingComments('aes/aes_c.c'),
    'Keccak, in liboqs': openingComments('sha3/xkcp_low/KeccakP-1600/plain-64bits/KeccakP-1600-opt64.c'),
    [`libsecp256k1, from secp256k1-sys ${secp256k1Crate.version}`]: read(secp256k1, 'COPYING'),
    '@oqs/liboqs-js 0.15.1 (SNOVA and SLH-DSA)': read(dirname(liboqsJsFile('')), '../LICENSE.md'),
  }
  const blocks = Object.entries(sections).map(([title, text]) => `${title}\n${'='.repeat(title.length)}\n\n${text}\n`)
  return blocks.join('\n')
}
