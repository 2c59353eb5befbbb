<script lang="ts">
  import type { AccountView } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import Card from '../ui/Card.svelte'
  import Checkbox from '../ui/Checkbox.svelte'
  import Untrusted from '../ui/Untrusted.svelte'

  let { accounts, accountIds = $bindable() }: { accounts: AccountView[]; accountIds: string[] } = $props()

  function tick(id: string, checked: boolean | null | undefined) {
    accountIds = [...accountIds.filter((other) => other !== id), ...(checked ? [id] : [])]
  }
</script>

<p class="muted">
  The site will see the address of each account that you tick, and so its balance and history. It can then ask you to
  sign or pay, but can do neither without you.
</p>
<Card title="Accounts">
  {#each accounts as { id, name, address, card } (id)}
    <Checkbox disabled={!address} bind:checked={() => accountIds.includes(id), (checked) => tick(id, checked)}>
      <strong><Untrusted text={name} limit={64} /></strong><br />
      {#if address}<Address value={address} short />{:else}<span class="muted small">
          Save its {card === 'needed' ? 'account card' : 'backup file'} first.
        </span>{/if}
    </Checkbox>
  {/each}
</Card>
