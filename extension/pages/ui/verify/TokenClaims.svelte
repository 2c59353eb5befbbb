<!-- What an evidence file cannot prove about the amounts of its token payments. -->
<script lang="ts">
  import type { Requested } from '../../../core/chain/verify/types.ts'
  import Notice from '../Notice.svelte'

  let { requested }: { requested: Requested[] } = $props()

  const claimed = $derived(requested.flatMap((payment) => payment.claimed ?? []))
  const unnamed = $derived(requested.some(({ token, tokenId }) => !token && tokenId === undefined))
</script>

{#if claimed.length > 0}
  <Notice tone="warning" title="Symbol and decimals not checked">
    Only the file says what the token is called and where the decimal point goes.
    {#if requested.length === 1}
      The signatures cover the token's contract and the number {claimed[0]!.units}.
    {:else}
      The signed calls below give each contract and number.
    {/if}
  </Notice>
{/if}
{#if unnamed}
  <p class="muted small">Token units are a token's smallest unit. Only a node can tell its symbol and decimals.</p>
{/if}
