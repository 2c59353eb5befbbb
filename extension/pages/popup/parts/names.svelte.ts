import type { Contact } from '../../../background/api/views.ts'
import { ask } from '../../ui/background.ts'
import { wallet } from '../shell/wallet.svelte.ts'

/** Gives the user's own name for an address. Names only help the eye, so without the contacts it does without. */
export function knownNames(): (address: string) => string | undefined {
  let contacts = $state.raw<Contact[]>([])
  ask('contacts.list').then(
    (list) => (contacts = list),
    () => {},
  )
  const names: Record<string, string | undefined> = $derived.by(() => {
    const feeAddress = { address: wallet.overview?.feeAddress, name: 'Your fee address' }
    const known = [...contacts, ...wallet.state.accounts, feeAddress]
    return Object.fromEntries(known.flatMap(({ address, name }) => (address ? [[address.toLowerCase(), name]] : [])))
  })
  return (address) => names[address.toLowerCase()]
}
