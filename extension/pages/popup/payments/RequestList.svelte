<script lang="ts">
  import Amount from '../../ui/Amount.svelte'
  import Badge from '../../ui/Badge.svelte'
  import { dayOf } from '../../ui/glance.ts'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { REQUEST_STATES, RequestWatch } from './requests.svelte.ts'

  const watch = new RequestWatch()
</script>

{#if watch.all?.requests.length}
  {#if watch.error}
    <Notice tone="warning" title="A payment may be missing"><Untrusted text={watch.error} /></Notice>
  {/if}
  <List title="Requests">
    {#each watch.all.requests as { id, token, amount, label, createdAt, state } (id)}
      <Item icon="receive" title={label || 'Request'} onclick={() => go('request', { id })}>
        <Amount value={amount} decimals={token?.decimals} symbol={token?.symbol} glance /> · {dayOf(
          createdAt,
          wallet.now,
        )}
        {#snippet value()}<Badge tone={REQUEST_STATES[state].tone}>{REQUEST_STATES[state].label}</Badge>{/snippet}
      </Item>
    {/each}
  </List>
{/if}
