<!-- The tokens that the account holds and that are not on its list. The unknown ones stay folded away. -->
<script lang="ts">
  import type { Address as TokenAddress } from 'viem'
  import type { Find } from '../../../background/api/views.ts'
  import { formatAmountShort } from '../../../core/input/amount.ts'
  import Address from '../../ui/Address.svelte'
  import Badge from '../../ui/Badge.svelte'
  import Button from '../../ui/Button.svelte'
  import { counted } from '../../ui/format.ts'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { Finder } from './finds.svelte.ts'
  import FindStatus from './FindStatus.svelte'

  let { listed, onchoose }: { listed: TokenAddress[]; onchoose: (address: TokenAddress) => unknown } = $props()

  const finder = new Finder()
  let isOpen = $state(false)
  const tokens = $derived((finder.finds?.tokens ?? []).filter(({ token }) => !listed.includes(token.address)))
  const withOrigin = (wanted: Find['origin']) => tokens.filter(({ origin }) => origin === wanted)
</script>

{#snippet rows(title: string, list: Find[])}
  {#if list.length > 0}
    <List {title}>
      {#each list as { token, amount, imitates } (token.address)}
        <Item title={token.symbol} onclick={() => onchoose(token.address)}>
          <Address value={token.address} short />
          {#snippet value()}
            {formatAmountShort(amount, token.decimals)}
            {#if imitates}<Badge tone="danger" icon="warning">Imitation</Badge>{/if}
          {/snippet}
        </Item>
      {/each}
    </List>
  {/if}
{/snippet}

{@render rows('Hidden', withOrigin('main'))}
{@render rows('From your transactions', withOrigin('used'))}
{#if isOpen}
  {@render rows('Unknown tokens', withOrigin('unasked'))}
  <p class="muted small">Most tokens that arrive unasked are spam. They count in no total until you add them.</p>
{:else if withOrigin('unasked').length > 0}
  <Button onclick={() => (isOpen = true)}>Show {counted(withOrigin('unasked').length, 'unknown token')}</Button>
{/if}
<FindStatus {finder} />
