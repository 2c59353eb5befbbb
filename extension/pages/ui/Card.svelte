<script lang="ts">
  import type { Snippet } from 'svelte'

  let { title, aside, children }: { title?: string; aside?: Snippet; children: Snippet } = $props()
  const id = $props.id()
</script>

<section class="stack" aria-labelledby={title ? id : undefined}>
  {#if title}
    <div class="row spread">
      <h2 {id}>{title}</h2>
      {@render aside?.()}
    </div>
  {/if}
  {@render children()}
</section>

<style>
  section {
    padding: var(--card-padding, 14px);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
