<!-- What the history cannot tell, and what can be done about it. -->
<script lang="ts">
  import type { HistoryPage } from '../../../background/api/views.ts'
  import Amount from '../../ui/Amount.svelte'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  interface Props {
    status: HistoryPage | undefined
    problem: string | null
    retrying: boolean
    onretry: () => void
  }

  let { status, problem, retrying, onretry }: Props = $props()
</script>

{#snippet remedies()}
  <Button small onclick={() => go('network', { chainId: `${wallet.network.chainId}` })}>Use another node</Button>
  <Button small busy={retrying} onclick={onretry}>Try again</Button>
{/snippet}

{#if problem}
  <Notice tone="warning" title="This history is incomplete" actions={remedies}><Untrusted text={problem} /></Notice>
{:else if status && !status.complete}
  <label class="stack tight muted small">
    Reading the chain, newest first: {Math.floor(status.progress * 100)}%. Older rows may still come.
    <progress value={status.progress}></progress>
  </label>
{/if}
{#if status?.unlogged}
  <Notice>
    <strong><Amount value={status.unlogged} /></strong> has arrived that is not listed.
    {#if !problem}
      Until the account's first operation creates its contract, {wallet.network.coin} from other wallets may leave no record
      that the wallet can search.
    {/if}
  </Notice>
{/if}
{#if status?.differences.length}
  <Notice title="Not explained by the rows" actions={problem ? undefined : remedies}>
    {#each status.differences as { token, amount } (token?.address)}
      <div>
        The account holds
        <strong>
          <Amount value={amount < 0n ? -amount : amount} decimals={token?.decimals} symbol={token?.symbol} />
        </strong>
        {amount < 0n ? 'less' : 'more'} than they add up to.
      </div>
    {/each}
    {#if !problem}Interest, a staking withdrawal or a block reward leaves no record. A node can also leave one out.{/if}
  </Notice>
{/if}
