import type { Hex } from 'viem'
import { openKeystore } from '../input/keystore.ts'
import { parsePrivateKey } from '../input/private-key.ts'
import { deriveOrdinaryKey, phraseSeed } from '../protocol/derive.ts'
import type { PrivateKeySource } from './views/wallet.ts'

export async function readPrivateKey(source: PrivateKeySource, onProgress: (fraction: number) => void): Promise<Hex> {
  if (source.kind === 'privateKey') return parsePrivateKey(source.text)
  if (source.kind === 'keystore') return openKeystore(source.file, source.password, onProgress)
  return deriveOrdinaryKey(await phraseSeed(source.text, source.passphrase), source.path ?? 'standard', source.index)
}
