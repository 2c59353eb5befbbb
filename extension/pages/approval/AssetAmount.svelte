<!-- An amount of the network's coin or of a contract's token, which may not have said what its decimals are. -->
<script lang="ts">
  import type { Asset } from '../../background/api/views.ts'
  import Payment from '../ui/payment/Payment.svelte'

  let { asset, amount, tokenId }: { asset: Asset | null; amount: bigint; tokenId?: bigint } = $props()
</script>

{#if asset && !asset.token && tokenId === undefined}
  {amount} units of an unknown token
{:else}
  <Payment payment={{ token: asset?.token ?? null, amount, tokenId }} />
{/if}
