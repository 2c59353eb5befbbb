import type { Notice, Overview } from '../../background/api/views.ts'

/** Why nothing should be paid into the account on this network: it could not be sent on. Null if nothing is known against it. */
export function receivingBar(overview: Overview | null): Notice | null {
  if (!overview) return null
  if (overview.contracts === 'ready' || overview.contracts === 'missing') {
    // Until a recovery has finished here, the account belongs to keys that are lost or stolen.
    return (!overview.choice && overview.notices.find(({ code }) => code === 'recovery')) || null
  }
  const stated = overview.notices.find(({ code }) => code === 'contracts-impossible')
  return stated ?? { code: 'contracts-impossible', text: 'This network cannot run a Twofold account.' }
}
