<script lang="ts">
  import { parseAmount } from '../../../core/input/amount.ts'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import { formatPaymentUri } from '../../../core/input/payment-uri.ts'
  import Address from '../../ui/Address.svelte'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import Field from '../../ui/Field.svelte'
  import Notice from '../../ui/Notice.svelte'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Notices from '../parts/Notices.svelte'
  import Qr from '../../ui/Qr.svelte'
  import Stale from '../parts/Stale.svelte'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const { account, network, overview } = $derived(wallet)
  let showsUnchecked = $state(false)
  let amount = $state('')
  const value = $derived(amount.trim() ? attempt(() => parseAmount(amount, 18, wallet.coin)) : null)
</script>

<Screen title="Receive">
  <Stale />
  <Notices />
  {#if account.address && !overview}
    <Notice tone="warning" title="This network is not checked yet">
      Twofold has not heard from its node, so it cannot tell whether your account could send on what it receives here.
      {#snippet actions()}
        {#if !showsUnchecked}<Button small onclick={() => (showsUnchecked = true)}>Show the address anyway</Button>{/if}
      {/snippet}
    </Notice>
  {/if}
  {#if account.address && (overview || showsUnchecked)}
    {const wei = $derived(value instanceof InputError ? null : value)}
    {const link = $derived(formatPaymentUri({ to: account.address, chainId: network.chainId, value: wei }))}
    <Card>
      <div class="row spread">
        <strong><Untrusted text={account.name} /> on <Untrusted text={network.name} /></strong>
        {#if overview?.choice}<ProtectionBadge protection={overview.choice.protection} />{/if}
      </div>
      <!-- Some exchanges scan only a bare address. -->
      <Qr
        text={wei === null ? account.address : link}
        label="QR code of the {wei === null ? 'address' : 'payment link'}"
      />
      <div class="row middle"><Address value={account.address} /></div>
      <div class="row middle">
        <CopyButton text={account.address} label="Copy address" />
        {#if !(value instanceof InputError)}<CopyButton text={link} label="Copy payment link" />{/if}
      </div>
    </Card>
    <Field
      label="Ask for an amount (optional)"
      placeholder="0.0 {wallet.coin}"
      inputmode="decimal"
      error={value instanceof InputError ? value.message : undefined}
      bind:value={amount}
    />
    {#if wei !== null}<code class="muted small">{link}</code>{/if}
    <p class="muted small">
      The address is the same on every network, but keys and protection are per network. Switch to one and look here
      before you receive on it.
    </p>
  {/if}
</Screen>

<style>
  .middle {
    justify-content: center;
  }
</style>
