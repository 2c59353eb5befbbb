<!-- The ways to get gas to a fee address when the account cannot send any. -->
<script lang="ts">
  import { Addresses } from '../../ui/addresses.svelte.ts'
  import Amount from '../../ui/Amount.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import FeeAddressCard from '../parts/FeeAddressCard.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  const { overview } = $derived(wallet)
  const addresses = new Addresses()
  const funded = $derived(
    addresses.all.filter(({ address, balance }) => balance > 0n && address !== overview?.feeAddress),
  )
</script>

{#if overview}<FeeAddressCard address={overview.feeAddress} balance={overview.feeBalance} />{/if}
{#if funded.length > 0}
  <List title="Or take it from an address of this wallet">
    {#each funded as { address, label, balance } (address)}
      <Item icon="send" title={label} onclick={() => go('refill', { from: address })}>
        <Amount value={balance} short />
      </Item>
    {/each}
  </List>
{/if}
<Faucet />
