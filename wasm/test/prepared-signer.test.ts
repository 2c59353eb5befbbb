import { expect, it } from 'vitest'
import { loadScheme } from '../index.ts'
import { mlDsaNames, seeded } from './bytes.ts'

const message = seeded('message')

it('signs as the plain call does, whatever has used the module in between', async () => {
  const cases = []
  for (const scheme of await Promise.all([...mlDsaNames, ...mlDsaNames].map((name) => loadScheme(name)))) {
    const pair = scheme.keygen(seeded(cases.length))
    cases.push({
      scheme,
      ...pair,
      signer: scheme.prepareSigner(pair.secretKey),
      verifier: scheme.prepareVerifier(pair.publicKey),
    })
  }
  for (let round = 0; round < 8; round++) {
    for (const { scheme, secretKey, signer, verifier } of cases) {
      const options = { rnd: seeded(`rnd ${round}`), context: seeded('context', round) }
      const signature = signer.sign(message, options)
      expect(signer.sign(message, options)).toEqual(signature)
      if (round & 1) expect(scheme.sign(message, secretKey, options)).toEqual(signature)
      if (round & 2) expect(verifier.verify(message, signature, options)).toBe(true)
      expect(signer.sign(message, options)).toEqual(signature)
      expect(signer.sign(message)).not.toEqual(signer.sign(message))
    }
  }
})

it.each(['ML-DSA-65', 'ECDSA', 'Falcon-512'])(
  '%s keeps its own copy of the key until it is destroyed',
  async (name) => {
    const scheme = await loadScheme(name)
    const { publicKey, secretKey } = scheme.keygen()
    expect(() => scheme.prepareSigner(secretKey.subarray(1))).toThrow('secretKey must be')
    const signer = scheme.prepareSigner(secretKey)
    secretKey.fill(0)
    expect(scheme.verify(message, signer.sign(message), publicKey)).toBe(true)
    expect(() => signer.sign(message, { rnd: new Uint8Array(1) })).toThrow('rnd')
    signer.destroy()
    expect(() => signer.sign(message)).toThrow('destroyed')
  },
)

it('refuses LMS, since a copy of its key would repeat leaves', async () => {
  const lms = await loadScheme('LMS-SHA256-192')
  expect(() => lms.prepareSigner(lms.keygen().secretKey)).toThrow('takes no prepared signing key')
})
