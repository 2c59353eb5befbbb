<!-- The account's NFTs, to send from. Their pictures lie on other hosts, and are never fetched. -->
<script lang="ts">
  import type { Find } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Button from '../../ui/Button.svelte'
  import { shortHex } from '../../ui/format.ts'
  import Avatar from '../parts/Avatar.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { Finder } from './finds.svelte.ts'
  import FindStatus from './FindStatus.svelte'

  const PAGE = 50

  const finder = new Finder()
  let shown = $state(PAGE)
  const nfts = $derived(finder.finds?.nfts ?? [])
  const own = $derived(nfts.filter(({ origin }) => origin !== 'unasked'))
  const unasked = $derived(nfts.filter(({ origin }) => origin === 'unasked'))
</script>

{#snippet rows(list: Find[])}
  {#each list.slice(0, shown) as { token, tokenId, amount } (`${token.address}/${tokenId}`)}
    <Item
      title={token.name || token.symbol}
      onclick={() => go('sendNft', { contract: token.address, tokenId: `${tokenId}` })}
    >
      {#snippet picture()}<Avatar address={token.address} />{/snippet}
      <Address value={token.address} short />
      {#snippet value()}
        <strong>#{shortHex(`${tokenId}`)}</strong>
        {#if amount > 1n}<span class="muted small">{amount} copies</span>{/if}
      {/snippet}
    </Item>
  {/each}
{/snippet}

<Screen title="NFTs">
  {#if own.length > 0}<List title="Yours">{@render rows(own)}</List>{/if}
  {#if unasked.length > 0}
    <List title="Sent to you">{@render rows(unasked)}</List>
    <p class="muted small">Anyone can send you an NFT under any name. Do not visit a site that a name points to.</p>
  {/if}
  {#if Math.max(own.length, unasked.length) > shown}<Button onclick={() => (shown += PAGE)}>Show more</Button>{/if}
  {#if nfts.length > 0}
    <p class="muted small">Choose one to send it. Pictures lie on other hosts, so Twofold does not load them.</p>
  {:else if finder.finds?.complete}
    <p class="muted">This account holds no NFTs on this network.</p>
  {/if}
  <FindStatus {finder} />
  {#snippet footer()}<Button wide onclick={() => go('sendNft')}>Send one that is not listed</Button>{/snippet}
</Screen>
