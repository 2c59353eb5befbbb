<script lang="ts">
  import Address from '../../ui/Address.svelte'
  import { ask } from '../../ui/background.ts'
  import { errorText } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Avatar from '../parts/Avatar.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
</script>

<Screen title="Contacts" action="Add a contact" onsubmit={() => go('contact')}>
  {#await ask('contacts.list') then contacts}
    <List>
      {#each contacts as { address, name } (address)}
        <Item title={name} onclick={() => go('contact', { address })}>
          {#snippet picture()}<Avatar {address} />{/snippet}
          <Address value={address} short />
        </Item>
      {/each}
    </List>
    <p class="muted small">
      Contacts are suggested when you send, and an address that only looks like one gets a warning.
    </p>
  {:catch error}
    <Notice tone="danger">{errorText(error)}</Notice>
  {/await}
</Screen>
