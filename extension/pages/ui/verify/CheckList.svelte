<script lang="ts">
  import type { Check } from '../../../core/chain/verify/index.ts'
  import Icon from '../Icon.svelte'

  let { checks }: { checks: Check[] } = $props()

  const LOOKS = {
    passed: { icon: 'check', word: 'Passed' },
    failed: { icon: 'close', word: 'Failed' },
    unknown: { icon: 'warning', word: 'Not checked' },
    skipped: { icon: 'info', word: 'Skipped' },
  } as const
</script>

<ol aria-label="Checks">
  {#each checks as { id, name, status, detail } (id)}
    <li class={status} data-check={id}>
      <Icon name={LOOKS[status].icon} />
      <strong>{name}</strong>
      <span class="small">{LOOKS[status].word}</span>
      <p class="muted small">{detail}</p>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 0;
    list-style: none;
  }
  li {
    display: grid;
    grid-template-columns: auto 1fr auto;
    align-items: center;
    column-gap: 8px;
    padding: 7px 0;
    border-top: 1px solid var(--border);
    color: var(--muted);
  }
  strong {
    color: var(--text);
    font-weight: 600;
  }
  p {
    grid-column: 2 / -1;
    overflow-wrap: anywhere;
  }
  .passed {
    color: var(--success);
  }
  .failed {
    color: var(--danger);
    font-weight: 600;
  }
  .unknown {
    color: var(--warning);
  }
</style>
