<!-- The buttons that mend what a notice is about. -->
<script lang="ts">
  import type { Notice } from '../../../background/api/views.ts'
  import Button from '../../ui/Button.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { code, algorithm, payer, token }: Pick<Notice, 'code' | 'algorithm' | 'payer' | 'token'> = $props()

  const isOwn = $derived(!payer || payer === wallet.overview?.feeAddress)

  type Remedy = [label: string, run: () => unknown]

  function ofRecovery(): Remedy | undefined {
    const { recovery, choice } = wallet.overview ?? {}
    if (!recovery) return undefined
    if (recovery.hasUnsentStart || recovery.pending?.isOwn) return ['Show the recovery', () => go('recovery')]
    if (!choice) return ['Recover it here', () => go('recover')]
    // Stopping a recovery comes before anything else.
    if (recovery.pending) return undefined
    return [recovery.delay ? 'Replace the sheet' : 'Make a recovery sheet', () => go('sheet')]
  }

  const REMEDIES: Partial<Record<Notice['code'], Remedy | undefined>> = $derived({
    backup: ['Save the backup file', () => go('backup')],
    card: ['Save the account card', () => go('card')],
    recovery: ofRecovery(),
    fee: [isOwn ? 'Refill the fee address' : 'Refill that address', () => go('refill', { to: payer })],
    contracts: ['Set up this network', () => go('review', { intent: { kind: 'setUpNetwork', algorithm } })],
    'contracts-impossible': ['Choose another network', () => go('networks')],
    decimals: ['Update the token', () => go('tokens', { update: token })],
    'old-keys': ['Rotate keys here', () => go('rotate')],
    'unknown-keys': ['Restore a backup file', () => go('restoreBackup')],
  })
  const remedy = $derived(REMEDIES[code])
</script>

{#if remedy}<Button small onclick={remedy[1]}>{remedy[0]}</Button>{/if}
