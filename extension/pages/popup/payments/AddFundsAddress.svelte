<!-- Where to send, and how much it takes. -->
<script lang="ts">
  import type { Funding } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import Notice from '../../ui/Notice.svelte'
  import FeeAmount from '../../ui/payment/FeeAmount.svelte'
  import Payment from '../../ui/payment/Payment.svelte'
  import Qr from '../../ui/Qr.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { funding, isWaiting }: { funding: Funding; isWaiting?: boolean } = $props()
  const { address, held, tokens, float, setUp, missing } = $derived(funding)
</script>

{#if isWaiting && tokens.length > 0}
  <Notice tone="warning" title="Tokens have arrived">
    {#each tokens as payment, i (i)}{i > 0 ? ', ' : ''}<Payment {payment} short />{/each}. Moving them into your account
    takes gas, so send at least <FeeAmount value={missing} /> as well.
  </Notice>
{:else if isWaiting && held > 0n}
  <Notice>
    <Amount value={held} short /> is here, and is kept for gas.
    {#if missing > 0n}That takes <FeeAmount value={missing} /> more. What you send beyond it goes into your account.{/if}
  </Notice>
{/if}
<Card>
  <h2>Send {wallet.coin} on <Untrusted text={wallet.network.name} limit={40} /> to</h2>
  <!-- Some exchanges scan only a bare address. -->
  <Qr text={address} label="QR code of the address for adding funds" size={164} />
  <div class="row middle"><Address value={address} /></div>
  <div class="row spread">
    {#if isWaiting}<span class="small"><Spinner label="Waiting for funds…" /></span>{/if}
    <CopyButton text={address} label="Copy address" />
  </div>
</Card>
{#if isWaiting}
  <p class="muted small">
    {#if setUp !== null}
      Twofold is not set up on this network yet. That is done once, for about <FeeAmount value={setUp} />.
    {/if}
    About <FeeAmount value={float} /> stays on this address as a gas reserve. The rest goes into your account once you confirm.
    {#if held === 0n && tokens.length === 0}Send more than <strong><FeeAmount value={missing} /></strong>.{/if}
  </p>
{/if}

<style>
  h2 {
    text-align: center;
  }
  .middle {
    justify-content: center;
  }
</style>
