<script lang="ts">
  import type { OutsideOwner } from '../../../background/api/views.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import EnrolOwner from '../../ui/owner/EnrolOwner.svelte'
  import { OWNER_NAMES } from '../../ui/protection.ts'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Notices from '../parts/Notices.svelte'
  import Options from '../parts/Options.svelte'
  import Stale from '../parts/Stale.svelte'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const OPTIONS = [
    { value: 'passkey', label: 'A passkey', hint: 'On a phone, a security key or this computer.' },
    { value: 'hardware', label: 'A hardware wallet', hint: 'One that signs by QR code. It shows what it signs.' },
    { value: 'vault', label: 'A key in this wallet', hint: 'Your phrase alone then moves the funds again.' },
  ] as const

  const { account, network, overview } = $derived(wallet)
  /** `enrolled` outlasts a visit to the review, so that coming back makes no second passkey. */
  const fields = draft({ kind: 'passkey' as (typeof OPTIONS)[number]['value'], enrolled: null as OutsideOwner | null })
  const { kind, enrolled } = $derived(fields)
  const options = $derived(OPTIONS.filter(({ value }) => value !== 'vault' || overview?.owner))
  const next = $derived(kind === 'vault' ? kind : enrolled?.kind === kind ? enrolled : null)

  function review() {
    const owner = $state.snapshot(next)!
    return go('review', { intent: { kind: 'rotate', choice: overview!.choice!, moveGas: true, owner } })
  }
</script>

<Screen
  title="Change the owner"
  action={next && overview?.choice ? 'Review' : undefined}
  onsubmit={next ? review : undefined}
>
  <Stale />
  {#if account.version === 1}
    <Notice>The paper's account keeps its owner in this wallet. Move to version 2 to have another.</Notice>
  {:else if !overview}
    <Spinner label="Reading the account…" />
  {:else if !overview.choice}
    <Notices />
  {:else}
    <p class="muted">
      The owner signs everything, beside the post-quantum key. On <Untrusted text={network.name} /> it is now
      {overview.owner ? `a ${OWNER_NAMES[overview.owner]}` : 'a key in this wallet'}. With an owner outside the wallet,
      your phrase and password move nothing. A change holds on this network only.
    </p>
    <Options legend="New owner" {options} bind:value={fields.kind} />
    {#if kind === 'vault'}
      <!-- There is nothing to set up. -->
    {:else if !overview.recovery?.delay}
      <Notice tone="warning" title="First make a recovery sheet">
        No phrase brings a lost {OWNER_NAMES[kind]} back. The sheet does.
        {#snippet actions()}<Button small onclick={() => go('sheet')}>Make a recovery sheet</Button>{/snippet}
      </Notice>
    {:else if next}
      <Notice tone="success">
        The {OWNER_NAMES[kind]} has made its test signature. It becomes the owner once you have confirmed the change.
        {#snippet actions()}<Button small onclick={() => (fields.enrolled = null)}>Use another</Button>{/snippet}
      </Notice>
    {:else}
      <EnrolOwner {kind} name={account.name} onready={(owner) => (fields.enrolled = owner)} />
    {/if}
  {/if}
</Screen>
