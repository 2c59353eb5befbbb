<script lang="ts">
  import { formatPaymentUri } from '../../../core/input/payment-uri.ts'
  import Address from '../../ui/Address.svelte'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import Notice from '../../ui/Notice.svelte'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Notices from '../parts/Notices.svelte'
  import Qr from '../../ui/Qr.svelte'
  import Stale from '../parts/Stale.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import RequestList from './RequestList.svelte'

  const { account, network, overview } = $derived(wallet)
  let showsUnchecked = $state(false)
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
    {const link = $derived(formatPaymentUri({ to: account.address, chainId: network.chainId }))}
    <Card>
      <div class="row spread">
        <strong><Untrusted text={account.name} /> on <Untrusted text={network.name} /></strong>
        {#if overview?.choice}<ProtectionBadge protection={overview.choice.protection} />{/if}
      </div>
      <!-- Some exchanges scan only a bare address. -->
      <Qr text={account.address} label="QR code of the address" />
      <div class="row middle"><Address value={account.address} /></div>
      <div class="row middle">
        <CopyButton text={account.address} label="Copy address" />
        <CopyButton text={link} label="Copy payment link" />
      </div>
    </Card>
    <Button icon="plus" wide onclick={() => go('newRequest')}>Request a payment</Button>
    <RequestList />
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
