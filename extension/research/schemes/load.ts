import { equalBytes } from '@noble/curves/utils.js'
import { loadRecover, loadScheme, loadStockScheme } from '../../../wasm/index.ts'
import { NATIVE_SIGNERS, NOBLE_CURVES } from './classical.ts'
import { fromNoble, signerOf, type ByteScheme, type Contender, type Engine, type Signer } from './contender.ts'
import { overHash } from './digest.ts'
import { checkedAfterSigning, hybridSigner } from './hybrid.ts'
import { loadLiboqsJs, loadNativeMlDsa, loadNobleMlDsa, nobleSecp256k1 } from './peers.ts'

async function single(name: string, load: (name: string) => Promise<ByteScheme>): Promise<Signer> {
  const signer = signerOf(await load(name))
  return name === 'ECDSA' ? overHash(signer) : signer
}

async function ownParts(name: string) {
  return { ecdsa: await loadScheme('ECDSA'), pq: await loadScheme(name) }
}

async function prepared(name: string): Promise<Signer> {
  const scheme = await loadScheme(name)
  const keygen = () => {
    const pair = scheme.keygen()
    return { ...pair, verifier: scheme.prepareVerifier(pair.publicKey), signer: scheme.prepareSigner(pair.secretKey) }
  }
  const signer: Signer<ReturnType<typeof keygen>> = {
    ...signerOf(scheme),
    keygen,
    sign: (message, key) => key.signer.sign(message),
    verify: (message, signature, { verifier }) => verifier.verify(message, signature),
  }
  return signer
}

async function checkedByRecovery(): Promise<ByteScheme> {
  const recover = await loadRecover()
  return {
    ...(await loadScheme('ECDSA')),
    verify: (hash, signature, publicKey) => equalBytes(recover(hash, signature) ?? new Uint8Array(), publicKey),
  }
}

const loaders: Record<Engine, (contender: Contender) => Promise<Signer>> = {
  twofold: async ({ algorithm, hybridOf }) =>
    hybridOf ? hybridSigner(algorithm, await ownParts(hybridOf)) : single(algorithm, loadScheme),
  prepared: ({ algorithm }) => prepared(algorithm),
  checked: async ({ algorithm, hybridOf }) =>
    checkedAfterSigning(algorithm, await ownParts(hybridOf!), {
      ecdsa: await checkedByRecovery(),
      pq: await loadStockScheme(hybridOf!),
    }),
  liboqs: ({ algorithm }) => single(algorithm, loadStockScheme),
  'liboqs-js': async ({ algorithm, hybridOf }) =>
    hybridOf
      ? hybridSigner(algorithm, { ecdsa: nobleSecp256k1(), pq: await loadLiboqsJs(hybridOf) })
      : single(algorithm, loadLiboqsJs),
  noble: ({ algorithm }) => single(algorithm, algorithm === 'ECDSA' ? async () => nobleSecp256k1() : loadNobleMlDsa),
  'noble-curves': async ({ algorithm }) => signerOf(fromNoble(NOBLE_CURVES[algorithm]!)),
  webcrypto: async ({ algorithm }) => NATIVE_SIGNERS[algorithm] ?? loadNativeMlDsa(algorithm),
}

/** The code behind a row of `CONTENDERS`. */
export function loadSigner(contender: Contender): Promise<Signer> {
  return loaders[contender.engine](contender)
}
