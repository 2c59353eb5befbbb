<!-- Asks a passkey or a hardware wallet for its half of a signature. It is mounted afresh for each. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte'
  import type { Hex } from 'viem'
  import type { OutsideOwner, OwnerAskView, WalletState } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import Button from '../ui/Button.svelte'
  import { provideCoin } from '../ui/coin.ts'
  import Notice from '../ui/Notice.svelte'
  import type { PasskeyOwner } from '../ui/owner/passkey.ts'
  import { OWNER_NAMES } from '../ui/protection.ts'
  import Spinner from '../ui/Spinner.svelte'
  import { Task } from '../ui/task.svelte.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import { clickGuard } from './guard.svelte.ts'
  import Layout from './Layout.svelte'
  import OwnerSubject from './OwnerSubject.svelte'

  interface Props {
    waiting: OwnerAskView
    wallet: WalletState
    refresh: () => Promise<void>
    /** Keeps this ask in view, or with nothing lets it go. */
    hold: (waiting?: OwnerAskView) => void
  }

  let { waiting: given, wallet, refresh, hold }: Props = $props()

  // Each poll brings a new copy, and an answer must go to the ask that was shown.
  const waiting = untrack(() => given)
  const { id, owner, subject, isNext } = waiting
  const signing = new Task()
  const guard = clickGuard(() => id)
  const leaving = new AbortController()
  const network = $derived(wallet.networks.find(({ chainId }) => chainId === waiting.chainId))
  const account = $derived(wallet.accounts.find((it) => it.id === waiting.accountId))
  let showsCode = $state(false)

  provideCoin(() => network?.coin ?? 'ETH')

  async function leave() {
    await refresh()
    hold()
  }

  async function answer(given: { signature: Hex; found?: OutsideOwner }) {
    hold(waiting)
    await ask('owner.answer', { id, ...given })
    await leave()
  }

  async function usePasskey(passkey: PasskeyOwner) {
    const { signWithPasskey } = await import('../ui/owner/passkey.ts')
    await answer(await signWithPasskey(passkey, waiting.hash, leaving.signal))
  }

  async function reject() {
    if (subject.kind === 'request') await ask('dapps.reject', { ids: [subject.id] })
    await ask('owner.decline', { id })
    await leave()
  }

  onDestroy(() => leaving.abort())
</script>

<Layout title="Sign with your {isNext ? 'new ' : ''}{OWNER_NAMES[owner.kind]}" error={signing.error} onreject={reject}>
  {#if showsCode && owner.kind === 'hardware'}
    {#await import('../ui/owner/HardwareExchange.svelte')}
      <Spinner label="Loading…" />
    {:then { default: HardwareExchange }}
      <HardwareExchange {id} {owner} typed={waiting.typed} onanswer={answer} />
    {/await}
  {:else}
    {#if isNext}<p class="muted">The new owner signs too, which shows that it works before it takes over.</p>{/if}
    <Notice>
      {#if owner.kind === 'passkey'}
        A passkey shows nothing of what it signs, so check it here.
      {:else if subject.kind === 'request'}
        The device shows only a hash of this, so check it here.
      {:else}
        The device shows the signed fields, with amounts in the smallest unit. Sign only if they agree with this.
      {/if}
    </Notice>
    <OwnerSubject {waiting} />
  {/if}
  {#snippet summary()}
    <p class="small">
      <strong><Untrusted text={account?.name ?? 'An account'} limit={24} /></strong> on
      <strong><Untrusted text={network?.name ?? `chain ${waiting.chainId}`} limit={24} /></strong>.
      <span class="muted">Closing this window rejects it.</span>
    </p>
  {/snippet}
  {#snippet action()}
    {#if owner.kind === 'passkey'}
      <Button
        variant="primary"
        wide
        disabled={!guard.open && !signing.busy}
        busy={signing.busy}
        onclick={() => signing.run(() => usePasskey(owner))}
      >
        Use the passkey
      </Button>
    {:else}
      <Button variant={showsCode ? 'secondary' : 'primary'} wide onclick={() => (showsCode = !showsCode)}>
        {showsCode ? 'Show the details' : 'Show the QR code'}
      </Button>
    {/if}
  {/snippet}
</Layout>
