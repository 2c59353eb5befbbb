<!-- The sites that can see an account, each with a way to disconnect it. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { AccountView, SiteView } from '../../background/api/views.ts'
  import Address from './Address.svelte'
  import { ask } from './background.ts'
  import Button from './Button.svelte'
  import Card from './Card.svelte'
  import { age } from './format.ts'
  import Notice from './Notice.svelte'
  import Origin from './Origin.svelte'
  import Spinner from './Spinner.svelte'
  import { Task } from './task.svelte.ts'
  import Untrusted from './Untrusted.svelte'

  const task = new Task()
  let sites = $state.raw<SiteView[]>()
  let accounts = $state.raw<AccountView[]>([])
  let disconnected = $state('')

  async function read() {
    ;[sites, { accounts }] = await Promise.all([ask('dapps.sites'), ask('wallet.state')])
  }

  const disconnect = (origin: string) =>
    task.run(async () => {
      await ask('dapps.disconnect', { origin })
      disconnected = origin
      await read()
    })

  onMount(() => void task.run(read))
</script>

<div class="stack">
  {#if task.error}<Notice tone="danger">{task.error}</Notice>{/if}
  {#if disconnected}
    <Notice tone="success">
      <Origin origin={disconnected} /> is disconnected. Spending rights that you gave it stay until you revoke them under
      Allowances.
    </Notice>
  {/if}
  {#if sites}
    {#each sites as site (site.origin)}
      <Card>
        <h2><Origin origin={site.origin} /></h2>
        {#each site.accounts as { id, address } (id)}
          <p class="row spread small">
            <Untrusted text={accounts.find((account) => account.id === id)?.name ?? 'Not in this wallet'} limit={64} />
            <Address value={address} short />
          </p>
        {/each}
        <div class="row spread">
          <span class="muted small">Connected {age(site.connectedAt, Date.now())}</span>
          <Button small aria-label="Disconnect {site.origin}" onclick={() => disconnect(site.origin)}>
            Disconnect
          </Button>
        </div>
      </Card>
    {:else}
      <p class="muted">No site is connected. To connect one, choose Twofold in its list of wallets.</p>
    {/each}
  {:else if !task.error}
    <Spinner label="Loading…" />
  {/if}
</div>
