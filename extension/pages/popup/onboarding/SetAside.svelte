<!-- Wallets that were set aside in this browser. They come back by way of a file, since a restore counts as a backup. -->
<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import { errorText } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
</script>

{#await ask('wallet.copiesSetAside') then copies}
  {#if copies.length > 0}
    <List title="Set aside in this browser">
      {#each copies as copy, i (i)}
        <Item icon="lock" title="Earlier wallet {i + 1}">
          {#snippet action()}
            <Button
              small
              aria-label="Save earlier wallet {i + 1}"
              onclick={() => saveFile(`twofold-earlier-wallet-${i + 1}.json`, copy, 'application/json')}
            >
              Save
            </Button>
          {/snippet}
        </Item>
      {/each}
    </List>
    <p class="muted small">
      Save one, and choose that file above. It opens only with the password that it had, and not if it is damaged.
    </p>
  {/if}
{:catch error}
  <Notice tone="warning">{errorText(error)}</Notice>
{/await}
