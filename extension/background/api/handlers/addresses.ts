import type { PublicClient } from 'viem'
import type { Header } from '../../../core/chain/blocks.ts'
import { amountsHeld, findAssets } from '../../../core/chain/history/assets.ts'
import { withMainTokens } from '../../../core/chain/main-tokens.ts'
import { balance, heldTokens, probe, type Answers, type Questions } from '../../../core/chain/probe.ts'
import { readCollection } from '../../../core/chain/tokens.ts'
import { InputError } from '../../../core/input/errors.ts'
import { deriveOrdinaryKey, ownerAddress, phraseSeed } from '../../../core/protocol/derive.ts'
import { PATH_NAMES } from '../../../core/protocol/paths.ts'
import { ordinaryAddresses } from '../../accounts/accounts.ts'
import { connection } from '../../accounts/context.ts'
import { readPrivateKey } from '../../accounts/key-source.ts'
import { requireNetwork, tokensOf } from '../../accounts/settings.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

const ADDRESSES_PER_PATH = 5

export function addressHandlers(wallet: Wallet): HandlersOf<'addresses'> {
  async function latest(): Promise<{ client: PublicClient; head: Header; chainId: number }> {
    const { client, network } = await connection(wallet)
    return { client, head: (await wallet.heads.read(network, client)).head, chainId: network.chainId }
  }

  async function ask<Q extends Questions>(questions: Q): Promise<Answers<Q>> {
    const { client, head } = await latest()
    return probe(client, head, questions)
  }

  return {
    async 'addresses.list'() {
      const held = ordinaryAddresses(await wallet.vault.read())
      const balances = await ask(held.map(({ address }) => balance(address)))
      return held.map(({ address, label }, i) => ({ address, label, balance: balances[i]! }))
    },

    async 'addresses.import'({ source }) {
      const key = await readPrivateKey(source, (part) => wallet.progress('addresses.import', part))
      const address = ownerAddress(key)
      await wallet.vault.update((contents) => ({
        ...contents,
        ordinaryKeys: [...contents.ordinaryKeys.filter((known) => known.address !== address), { address, key }],
      }))
      return { address }
    },

    async 'addresses.ofPhrase'({ text, passphrase, from }) {
      const [seed, settings] = await Promise.all([phraseSeed(text, passphrase), wallet.settings.get()])
      const { chainId } = requireNetwork(settings)
      const listed = withMainTokens(chainId, tokensOf(settings, chainId))
      const places = PATH_NAMES.flatMap((path) =>
        Array.from({ length: ADDRESSES_PER_PATH }, (_, i) => from + i).map((index) => ({
          path,
          index,
          address: ownerAddress(deriveOrdinaryKey(seed, path, index)),
        })),
      )
      const answers = await ask(
        places.map(({ address }) => ({
          own: balance(address),
          held: listed.map((it) => heldTokens(it.address, address)),
        })),
      )
      return places.map((place, i) => ({
        ...place,
        balance: answers[i]!.own,
        tokens: listed.filter((_, j) => answers[i]!.held[j]),
      }))
    },

    async 'addresses.holdings'({ address }) {
      const settings = await wallet.settings.get()
      const { chainId } = requireNetwork(settings)
      const added = tokensOf(settings, chainId)
      const listed = withMainTokens(chainId, added)
      const { own, held } = await ask({
        own: balance(address),
        held: listed.map((it) => heldTokens(it.address, address)),
      })
      const tokens = listed.map((token, i) => ({ token, balance: held[i] ?? 0n }))
      return { balance: own, tokens: tokens.filter((it) => it.balance > 0n || added.includes(it.token)) }
    },

    async 'addresses.assets'({ address }) {
      const { client, head, chainId } = await latest()
      const known = withMainTokens(chainId, tokensOf(await wallet.settings.get(), chainId))
      const found = await findAssets(client, head, address, { known })
      return { ...found, balance: await probe(client, head, balance(address)) }
    },

    async 'addresses.nft'({ address, contract, tokenId }) {
      const { client, head } = await latest()
      const asset = { token: await readCollection(client, contract), tokenId }
      const { amount, isUnique } = (await amountsHeld(client, head, address, [asset]))[0]!
      if (!amount)
        throw new InputError('The address does not hold this NFT. Check the contract, the ID and the network.')
      return { ...asset, amount, isUnique, isKnown: false }
    },

    async 'addresses.amounts'({ holders, assets }) {
      const { client, head } = await latest()
      const balances = await probe(client, head, holders.map(balance))
      return Promise.all(
        holders.map(async (holder, i) => ({
          balance: balances[i]!,
          amounts: (await amountsHeld(client, head, holder, assets)).map(({ amount }) => amount),
        })),
      )
    },
  }
}
