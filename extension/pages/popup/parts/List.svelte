<!-- A card of <Item> rows. -->
<script lang="ts">
  import type { Snippet } from 'svelte'

  let { title, aside, children }: { title?: string; aside?: Snippet; children: Snippet } = $props()
</script>

<div class="stack tight">
  {#if title}<div class="row spread head">
      <h2 class="muted">{title}</h2>
      {@render aside?.()}
    </div>{/if}
  <ul aria-label={title}>{@render children()}</ul>
</div>

<style>
  .head {
    min-height: 24px;
    padding-left: 4px;
  }
  h2 {
    font-size: 0.8125rem;
    font-weight: 600;
    letter-spacing: 0;
  }
  ul {
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    list-style: none;
    overflow: hidden;
  }
  ul:not(:has(:global(li))) {
    display: none;
  }
</style>
