<!-- What has arrived, and how Confirm divides it. -->
<script lang="ts">
  import type { Funding, Preview } from '../../../background/api/views.ts'
  import Amount from '../../ui/Amount.svelte'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import FeeAmount from '../../ui/payment/FeeAmount.svelte'
  import Payment from '../../ui/payment/Payment.svelte'
  import PreviewDetails from '../../ui/payment/PreviewDetails.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { preview, funding }: { preview: Preview; funding: Funding } = $props()
  const nameOf = knownNames()
  const payments = $derived(preview.steps.flatMap((step) => step.payments))
  const fee = $derived(preview.fee!)
  let showsSteps = $state(false)
</script>

<Card>
  <div class="head" role="status">
    <h2 class="muted">Arrived on <Untrusted text={preview.network.name} limit={40} /></h2>
    <p class="sum"><Amount value={funding.held} short /></p>
    {#each funding.tokens as payment, i (i)}<p><strong><Payment {payment} short /></strong></p>{/each}
  </div>
  <Facts>
    {#if payments.length > 0}
      <Fact label="Into your account">
        {#each payments as payment, i (i)}<div><strong><Payment {payment} short /></strong></div>{/each}
      </Fact>
    {/if}
    <Fact label="Gas reserve">about <FeeAmount value={funding.kept} /></Fact>
    {#if funding.setUp !== null}<Fact label="Set-up, once">about <FeeAmount value={funding.setUp} /></Fact>{/if}
    {#if payments.length > 0}
      <Fact label="Fee">about <FeeAmount value={fee.expected - (funding.setUp ?? 0n)} /></Fact>
    {/if}
  </Facts>
</Card>
<p class="muted small">
  The gas reserve stays yours, and pays the fees of
  <Untrusted text={wallet.account.name} limit={40} />. Only what is in the account has its protection. Fees now are at
  most <FeeAmount value={fee.maximum} />{funding.setUp === null ? '' : ', with the set-up'}.
</p>
<details bind:open={showsSteps}>
  <summary>What you sign</summary>
  {#if showsSteps}<div class="stack"><PreviewDetails preview={{ ...preview, warnings: [] }} {nameOf} /></div>{/if}
</details>

<style>
  .head {
    text-align: center;
  }
  h2 {
    font-size: 0.875rem;
    font-weight: 500;
  }
  .sum {
    font-size: 1.75rem;
    font-weight: 680;
    letter-spacing: -0.02em;
  }
</style>
