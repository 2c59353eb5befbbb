<!-- What lies on a fee address beyond gas money. It serves nothing there, and only ECDSA protects it. -->
<script lang="ts">
  import type { Overview } from '../../../background/api/views.ts'
  import Amount from '../../ui/Amount.svelte'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { go } from '../shell/navigation.svelte.ts'

  let { overview }: { overview: Overview } = $props()

  const places = $derived.by(() => {
    const tokens = overview.tokens.flatMap(({ token, feeBalance }) =>
      feeBalance ? { token, balance: feeBalance } : [],
    )
    return [...(tokens.length > 0 ? [{ address: overview.feeAddress, tokens }] : []), ...(overview.leftBehind ?? [])]
  })
</script>

{#if overview.hasSurplus}
  <Notice>
    <strong><Amount value={overview.feeBalance} glance /></strong>
    {overview.created || overview.balance > 0n
      ? "is on your fee address, far more than fees need, and outside the account's protection."
      : 'has arrived, and waits to go into your account.'}
    {#snippet actions()}<Button small onclick={() => go('addFunds')}>Put it in the account</Button>{/snippet}
  </Notice>
{/if}
{#each places as { address, tokens } (address)}
  <Notice>
    {#each tokens as { token, balance }, i (token.address)}
      {i > 0 ? ', ' : ''}<strong>
        <Amount value={balance} decimals={token.decimals} symbol={token.symbol} glance />
      </strong>
    {/each}
    {tokens.length > 1 ? 'are' : 'is'} on {address === overview.feeAddress ? 'your' : 'an earlier'} fee address, outside the
    account's protection.
    {#snippet actions()}<Button small onclick={() => go('moveIn', { from: address })}>Move tokens in</Button>{/snippet}
  </Notice>
{/each}
