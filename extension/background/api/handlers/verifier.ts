import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

export function verifierHandlers({ vault }: Wallet): HandlersOf<'verifier'> {
  return {
    async 'verifier.isOwnKey'({ value }) {
      if ((await vault.status()) !== 'unlocked') return false
      const { accounts, ordinaryKeys } = await vault.read()
      const secrets = accounts
        .flatMap(({ keys }) => keys)
        .flatMap(({ ownerKey, pqSecret }) => [ownerKey, ...Object.values(pqSecret ?? {})])
      return [...secrets, ...ordinaryKeys.map(({ key }) => key)].some((secret) => secret === value.toLowerCase())
    },
  }
}
