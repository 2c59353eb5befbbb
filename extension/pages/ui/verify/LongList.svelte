<!-- A list whose length a stranger decides. It is drawn a part at a time. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte'
  import Button from '../Button.svelte'

  let { label, items, row }: { label: string; items: readonly Item[]; row: Snippet<[Item]> } = $props()

  let shown = $state(10)
</script>

<ol class="small" aria-label={label}>
  {#each items.slice(0, shown) as item, i (i)}<li>{@render row(item)}</li>{/each}
</ol>
{#if items.length > shown}
  <Button variant="ghost" small onclick={() => (shown += 200)}>Show more ({items.length - shown} left)</Button>
{/if}

<style>
  ol {
    padding: 0;
    list-style: none;
  }
  li {
    padding: 7px 0;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
</style>
