<!-- The account and its fee address, in the order in which the money goes. -->
<script lang="ts">
  import Amount from '../../ui/Amount.svelte'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { into }: { into: 'account' | 'fee address' } = $props()

  const { overview } = $derived(wallet)
  const ends = $derived.by(() => {
    const account = { name: 'account', balance: overview?.balance, protection: overview?.choice?.protection }
    const fee = { name: 'fee address', balance: overview?.feeBalance, protection: null }
    return into === 'account' ? [fee, account] : [account, fee]
  })
</script>

<List>
  {#each ends as { name, balance, protection }, i (name)}
    <Item icon={i ? 'receive' : 'send'} title="{i ? 'To' : 'From'} the {name}">
      {#if balance !== undefined}<Amount value={balance} short />{/if}
      {#snippet value()}{#if protection !== undefined}<ProtectionBadge {protection} />{/if}{/snippet}
    </Item>
  {/each}
</List>
