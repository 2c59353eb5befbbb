<!-- What is under way and what has happened, incoming and outgoing. -->
<script lang="ts">
  import type { Address } from 'viem'
  import Button from '../../ui/Button.svelte'
  import { feedLines } from '../activity/feed.ts'
  import FeedItem from '../activity/FeedItem.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { followFeed, NO_FEED } from './feed.svelte.ts'

  let { account, nameOf }: { account: Address; nameOf: (address: string) => string | undefined } = $props()

  const SHOWN = 8

  const feed = followFeed()
  const lines = $derived(feedLines(account, wallet.entries ?? [], feed() ?? NO_FEED, SHOWN))
</script>

<List title="Activity">
  {#snippet aside()}<Button variant="ghost" small onclick={() => go('history')}>History</Button>{/snippet}
  {#each lines as line (line.key)}<FeedItem {line} {nameOf} />{/each}
</List>
{#if feed()?.problem && !wallet.staleBecause}
  <p class="muted small">Some payments may be missing here. The history says why.</p>
{:else if lines.length === 0 && feed() && wallet.entries}
  <p class="muted small">Payments that you send and receive will show here.</p>
{/if}

<style>
  p {
    padding: 0 4px 8px;
  }
</style>
