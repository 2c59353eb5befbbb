<script lang="ts">
  let { phrase }: { phrase: string } = $props()
</script>

<!-- A browser's translation would change the words. -->
<ol aria-label="Recovery phrase" translate="no">
  {#each phrase.split(' ') as word, i (i)}<li>{word}</li>{/each}
</ol>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 7px 4px;
    padding: 14px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  li {
    margin-left: 26px;
    font-weight: 600;
  }
  li::marker {
    color: var(--muted);
    font-size: 0.75rem;
    font-weight: 400;
  }
</style>
