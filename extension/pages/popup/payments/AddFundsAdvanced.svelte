<!-- What a newcomer need not know. -->
<script lang="ts">
  import type { Address } from 'viem'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'

  let { address }: { address: Address } = $props()
</script>

<details>
  <summary>Advanced</summary>
  <div class="stack">
    <p class="muted small">
      This is the account's fee address: an ordinary address, which only ECDSA protects. Use it for your own funds. Give
      others the account's address, under Receive.
    </p>
    <List>
      <Item title="Deposit another amount" onclick={() => go('deposit')} />
      <Item title="Look for other tokens and NFTs" onclick={() => go('moveIn', { from: address })} />
      <Item title="Use a passkey or a recovery sheet" onclick={() => go('guardedAccount')} />
      <Item title="Choose another kind of account" onclick={() => go('newAccount')} />
    </List>
  </div>
</details>
