<!-- From money outside to an account that can pay. Nothing is signed until the user confirms what has arrived. -->
<script lang="ts">
  import type { Preview } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import HighFeeBox from '../../ui/payment/HighFeeBox.svelte'
  import NoticeCard from '../../ui/payment/NoticeCard.svelte'
  import { hasHighFee } from '../../ui/payment/repayment.ts'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import Notices from '../parts/Notices.svelte'
  import Remedies from '../parts/Remedies.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import AddFundsAddress from './AddFundsAddress.svelte'
  import AddFundsAdvanced from './AddFundsAdvanced.svelte'
  import AddFundsProgress from './AddFundsProgress.svelte'
  import AddFundsReview from './AddFundsReview.svelte'
  import { Arrivals, canAddFunds } from './arrivals.svelte.ts'

  const form = new Form()
  /** The rows that Confirm made. They belong to one account and network. */
  const confirmed = draft({ scope: '', ids: [] as string[] })
  const isConfirmed = $derived(confirmed.scope === wallet.scope)
  const canReceive = $derived(canAddFunds())
  const arrivals = new Arrivals(() => canReceive && !isConfirmed && !form.busy)
  const { preview } = $derived(arrivals)
  const offer = $derived(canReceive && preview?.funding && !preview.blocker ? preview : null)
  let accepted = $state<string | null>(null)

  async function confirm({ id }: Preview) {
    try {
      const { entryIds } = await ask('outbox.confirm', { previewId: id, acceptHighFee: accepted === id })
      await wallet.refreshEntries()
      Object.assign(confirmed, { scope: wallet.scope, ids: entryIds })
    } finally {
      // Even if the answer was lost, a new review is safe: it is blocked while the rows of this one are open.
      arrivals.forget()
    }
  }
</script>

{#if isConfirmed}
  <AddFundsProgress ids={confirmed.ids} onagain={() => (confirmed.scope = '')} />
{:else}
  <Screen
    title="Add funds"
    {form}
    action={offer ? 'Confirm' : undefined}
    disabled={!offer || (hasHighFee(offer) && accepted !== offer.id)}
    onsubmit={() => confirm(offer!)}
  >
    {#if !canReceive}
      <Notices />
    {:else}
      {#if arrivals.problem}
        <Notice tone="warning">
          <Untrusted text={arrivals.problem} lines /> Twofold keeps trying.
          {#snippet actions()}
            <Button small onclick={() => go('network', { chainId: `${wallet.network.chainId}` })}>
              Change the node
            </Button>
          {/snippet}
        </Notice>
      {/if}
      {#if preview}
        {const { funding, blocker } = $derived(preview)}
        {#if blocker && blocker.code !== 'balance'}
          <NoticeCard notice={blocker} blocks={blocker.code !== 'queued'}>
            {#snippet remedies({ code })}<Remedies {code} />{/snippet}
          </NoticeCard>
        {/if}
        {#if funding}
          {#each preview.warnings as notice, i (i)}<NoticeCard {notice} />{/each}
          {#if offer}
            <AddFundsReview {preview} {funding} />
            <details>
              <summary>Send more first</summary>
              <AddFundsAddress {funding} />
            </details>
          {:else}
            <AddFundsAddress {funding} isWaiting={blocker?.code === 'balance'} />
            <div class="row middle">
              <Faucet small />
              <Button small onclick={() => go('moveIn')}>Move in from another wallet</Button>
            </div>
          {/if}
          <AddFundsAdvanced address={funding.address} />
        {/if}
      {:else if !arrivals.problem}
        <div class="waiting"><Spinner label="Checking the network…" /></div>
      {/if}
    {/if}
    {#snippet beforeAction()}{#if offer}<HighFeeBox preview={offer} bind:accepted />{/if}{/snippet}
  </Screen>
{/if}

<style>
  .waiting {
    margin: auto;
  }
  .middle {
    justify-content: center;
  }
</style>
