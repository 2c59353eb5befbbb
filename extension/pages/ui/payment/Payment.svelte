<!-- What one payment moves: an amount of the network's coin or of a token, or copies of an NFT. -->
<script lang="ts">
  import type { NamedQuantity } from '../../../core/chain/movement.ts'
  import Amount from '../Amount.svelte'
  import { shortHex } from '../format.ts'
  import Untrusted from '../Untrusted.svelte'

  let { payment, short, glance }: { payment: NamedQuantity; short?: boolean; glance?: boolean } = $props()
  const { amount, token, tokenId } = $derived(payment)
</script>

{#if tokenId === undefined}
  <Amount value={amount} decimals={token?.decimals} symbol={token?.symbol} {short} {glance} />
{:else}
  {amount === 1n ? '' : `${amount} × `}<Untrusted text={token?.symbol || 'NFT'} limit={24} />
  #{short || glance ? shortHex(`${tokenId}`) : tokenId}
{/if}
