import type { Hex } from 'viem'
import { openKeystore } from '../../core/input/keystore.ts'
import { parsePrivateKey } from '../../core/input/private-key.ts'
import { deriveOrdinaryKey, phraseSeed } from '../../core/protocol/derive.ts'
import type { PrivateKeySource } from './views.ts'

export async function readPrivateKey(source: PrivateKeySource, onProgress: (fraction: number) => void): Promise<Hex> {
  if (source.kind === 'privateKey') return parsePrivateKey(source.text)
  if (source.kind === 'keystore') return openKeystore(source.file, source.password, onProgress)
  return deriveOrdinaryKey(await phraseSeed(source.text, source.passphrase), source.path ?? 'standard', source.index)
}
