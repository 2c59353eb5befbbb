import type { Client } from 'viem'
import { restoreAccounts, type RestoredAccount } from '../../core/chain/restore-accounts.ts'
import { parseAddress } from '../../core/input/address.ts'
import { InputError } from '../../core/input/errors.ts'
import type { SigningKeys } from '../../core/protocol/derive.ts'
import type { Keys } from '../../core/protocol/keys.ts'
import { prompt } from './prompt.ts'

function choose(found: RestoredAccount[], from: string | undefined): RestoredAccount {
  const wanted = from === undefined ? undefined : parseAddress(from)
  const fitting = found.filter(({ address, doubtful }) => (wanted ? address === wanted : !doubtful))
  if (fitting.length === 1) return fitting[0]!
  if (found.length === 0) throw new InputError('The phrase has no account in use on this chain. Nothing was paid.')
  const list = found.map(({ address, version }) => `\n  ${address} (version ${version})`).join('')
  throw new InputError(`Name one of the phrase's accounts with --from:${list}`)
}

/** The keys in force of the phrase's only account on this chain, or of the one at `from`. */
export async function chosenAccount(node: Client, from?: string): Promise<{ signer: SigningKeys; firstKeys: Keys }> {
  const phrase = process.env.TWOFOLD_PHRASE || (await prompt('Recovery phrase: ', { secret: true }))
  if (!phrase.trim()) throw new InputError('Give the recovery phrase at the prompt, or in TWOFOLD_PHRASE.')
  const found = await restoreAccounts(node, phrase, { passphrase: process.env.TWOFOLD_PASSPHRASE, versions: 'all' })
  const { address, first, inForce } = choose(found, from)
  if (!inForce) throw new InputError(`${address} is ruled by keys that the phrase does not give. Pay from the wallet.`)
  return { signer: inForce.signer, firstKeys: first.keys }
}
