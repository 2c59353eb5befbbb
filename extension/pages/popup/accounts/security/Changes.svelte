<!-- The ways to every screen that changes an account's security. -->
<script lang="ts">
  import Item from '../../parts/Item.svelte'
  import List from '../../parts/List.svelte'
  import { moveOffer } from '../../parts/move-offer.ts'
  import { go } from '../../shell/navigation.svelte.ts'
  import { wallet } from '../../shell/wallet.svelte.ts'

  const { account } = $derived(wallet)
  const move = $derived(moveOffer())
</script>

<List title="Change something">
  {#if account.version > 1}
    <Item icon="file" title="Recovery sheet" onclick={() => go('sheet')}>Set or replace it</Item>
    <Item icon="person" title="Name an heir" onclick={() => go('sheet', { heir: 'yes' })}>
      A sheet with a long delay
    </Item>
    <Item icon="lock" title="Change the owner" onclick={() => go('changeOwner')}>A passkey or a hardware wallet</Item>
    {#if account.card}<Item icon="wallet" title="Account card" onclick={() => go('card')} />{/if}
    <Item icon="shield" title="Devices" onclick={() => go('devices')}>Those that sign Express payments</Item>
  {:else if move}
    <Item icon="send" title={move.title} onclick={() => go('move')} />
  {/if}
  <Item icon="rotate" title="Rotate keys" onclick={() => go('rotate')} />
  <Item icon="deposit" title="Backup file" onclick={() => go('backup')} />
</List>
