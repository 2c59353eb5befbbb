<script lang="ts">
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
</script>

<Screen title="Add an account">
  <List title="Make one">
    <Item icon="plus" title="New account" onclick={() => go('newAccount')}>Choose its protection and algorithm</Item>
    <Item icon="shield" title="New guarded account" onclick={() => go('guardedAccount')}>
      Recovery sheet, second device
    </Item>
    <Item icon="key" title="Link an existing key" onclick={() => go('newAccount', { link: 'yes' })}>
      From a private key or keystore file
    </Item>
  </List>
  <List title="Bring one back">
    <Item icon="list" title="Import a phrase" onclick={() => go('importPhrase')}>Of Twofold or another wallet</Item>
    <Item icon="file" title="Import a key" onclick={() => go('importTlv')}>A private key that Twofold exported</Item>
    <Item icon="file" title="Add from a card" onclick={() => go('fromCard')}>A guarded account of your phrase</Item>
    <Item icon="clock" title="Recover with a sheet" onclick={() => go('recover')}>
      When a key is lost, or as an heir
    </Item>
    <Item icon="search" title="Search again" onclick={() => go('discover')}>For accounts used on this network</Item>
    <Item icon="wallet" title="Add by address" onclick={() => go('addByAddress')}>One that the search misses</Item>
  </List>
  <List title="With no key">
    <Item icon="eye" title="Watch an address" onclick={() => go('watch')}>Its balances and history</Item>
  </List>
</Screen>
