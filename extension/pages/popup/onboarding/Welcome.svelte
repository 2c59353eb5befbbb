<script lang="ts">
  import Hero from '../parts/Hero.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
</script>

<Screen title="Twofold" action="Create a wallet" onsubmit={() => go('create')}>
  {#snippet header()}
    <Hero
      title="Twofold"
      lead="The Ethereum wallet that signs every payment twice, once with a key made to withstand quantum computers."
    />
  {/snippet}
  <List>
    <Item icon="list" title="Restore from a phrase" onclick={() => go('restorePhrase')} />
    <Item icon="file" title="Restore from a backup file" onclick={() => go('restoreBackup')} />
    <Item icon="clock" title="Recover with a sheet" onclick={() => go('create', { recover: 'yes' })} />
    <Item icon="shield" title="Verify a payment" onclick={() => go('verify')} />
  </List>
  <p class="muted small">
    Your keys stay on this device. Twofold talks only to the node that you choose, and is not audited.
  </p>
</Screen>

<style>
  p {
    text-align: center;
  }
</style>
