// A sheet's words are never stored. They still have to outlast a look at the review or a change of network, since
// nobody copies 24 words twice. So they stay in this tab's memory until their screen is closed.
import { navigation } from '../shell/navigation.svelte.ts'
import { wallet } from '../shell/wallet.svelte.ts'

interface Held {
  about: string
  outlastsLock: boolean
  fields: object
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- It is read only as a screen mounts.
const held = new Map<number, Held>()

$effect.root(() => {
  $effect(() => {
    const open = navigation.stack.map(({ id }) => id)
    const isUnlocked = wallet.stage === 'ready'
    for (const [id, { outlastsLock }] of held) if (!open.includes(id) || !(isUnlocked || outlastsLock)) held.delete(id)
  })
})

/**
 * The top screen's secret fields. They start anew when `about` changes. A sheet that is still being written down
 * `outlastsLock`, because the wallet locks itself while its user is busy with the paper.
 */
export function inMemory<Fields extends object>(initial: Fields, { about = '', outlastsLock = false } = {}): Fields {
  const { id } = navigation.top!
  const known = held.get(id)
  if (known?.about === about) return known.fields as Fields
  const fields = $state(initial)
  held.set(id, { about, outlastsLock, fields })
  return fields
}
