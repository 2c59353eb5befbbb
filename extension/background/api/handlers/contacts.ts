import { TwofoldError } from '../../../core/base/errors.ts'
import { parseName } from '../../accounts/names.ts'
import { knownRecipients } from '../../payments/plan/known-recipients.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

const MAX_CONTACTS = 2000

export function contactHandlers(wallet: Wallet): HandlersOf<'contacts'> {
  const { vault } = wallet
  return {
    'contacts.list': async () => (await vault.read()).contacts.sort((a, b) => a.name.localeCompare(b.name)),

    async 'contacts.save'({ address, name }) {
      await vault.update((contents) => {
        const others = contents.contacts.filter((contact) => contact.address !== address)
        if (others.length >= MAX_CONTACTS) throw new TwofoldError(`A wallet holds at most ${MAX_CONTACTS} contacts.`)
        return { ...contents, contacts: [...others, { address, name: parseName(name) }] }
      })
    },

    async 'contacts.remove'({ address }) {
      await vault.update((contents) => ({
        ...contents,
        contacts: contents.contacts.filter((it) => it.address !== address),
      }))
    },

    'contacts.suggestions': async ({ accountId }) =>
      knownRecipients(wallet, await vault.read(), (await wallet.settings.get()).chainId, accountId),
  }
}
