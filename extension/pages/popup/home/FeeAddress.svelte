<script lang="ts">
  import { isErrand } from '../activity/feed.ts'
  import EntryItem from '../activity/EntryItem.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import FeeAddressCard from '../parts/FeeAddressCard.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import Stale from '../parts/Stale.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import FeeAddressNeeds from './FeeAddressNeeds.svelte'

  const { overview, account, coin } = $derived(wallet)
  const nameOf = knownNames()
  const errands = $derived(wallet.entries?.filter((entry) => isErrand(account.address!, entry)) ?? [])
</script>

<Screen title="Fee address">
  <Stale />
  <p class="muted">
    This ordinary address pays the network's fees for your account{account.version === 1 ? '' : ', which pays it back'}.
  </p>
  <List>
    <Item icon="plus" title="Refill" onclick={() => go('refill')}>When it runs low</Item>
    <Item icon="deposit" title="Deposit" onclick={() => go('deposit')}>Move {coin} from here into the account</Item>
    <Item icon="withdraw" title="Withdraw" onclick={() => go('withdraw')}>Move {coin} from the account to here</Item>
  </List>
  {#if overview}
    <FeeAddressNeeds {overview} />
    <FeeAddressCard address={overview.feeAddress} balance={overview.feeBalance} />
    <Faucet />
  {/if}
  {#if errands.length > 0}
    <List title="Recent transactions">
      {#each errands as entry (entry.id)}<EntryItem {entry} {nameOf} />{/each}
    </List>
  {/if}
</Screen>
