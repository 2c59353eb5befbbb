<!-- Text from a user, a chain or a dapp. It cannot reorder, hide or paint over what stands around it. -->
<script lang="ts">
  import { inspectText } from './untrusted.ts'

  let { text, limit }: { text: string; limit?: number } = $props()
  const parts = $derived(inspectText(text, limit))
  const mixed = $derived(parts.some(({ kind }) => kind === 'foreign'))
  // Stacked accents can grow over other lines, and only a box can clip them.
  const stacked = $derived(/\p{M}{4}/u.test(text))
</script>

<!-- prettier-ignore -->
<bdi class:stacked>{#each parts as { text, kind }, i (i)}{#if kind === 'plain'}{text}{:else if kind === 'foreign'}<mark>{text}</mark>{:else}<span class="flag" title="Hidden character">{text}</span>{/if}{/each}</bdi>{#if mixed}<span
    class="flag"
  >
    mixed alphabets
  </span>{/if}

<style>
  bdi {
    overflow-wrap: anywhere;
  }
  .stacked {
    display: inline-block;
    overflow: clip;
  }
  mark,
  .flag {
    border-radius: 4px;
    background: var(--warning-soft);
    color: var(--warning);
  }
  mark {
    text-decoration: underline;
  }
  .flag {
    margin: 0 2px;
    padding: 1px 4px;
    font-size: 0.6875rem;
    font-weight: 600;
    letter-spacing: 0;
    white-space: nowrap;
    unicode-bidi: isolate;
  }
</style>
