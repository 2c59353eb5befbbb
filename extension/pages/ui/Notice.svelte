<script lang="ts">
  import type { Snippet } from 'svelte'
  import Icon from './Icon.svelte'

  interface Props {
    tone?: 'info' | 'success' | 'warning' | 'danger'
    title?: string
    children?: Snippet
    /** Buttons that mend what the notice is about. */
    actions?: Snippet
  }

  let { tone = 'info', title, children, actions }: Props = $props()
  const icons = { info: 'info', success: 'check', warning: 'warning', danger: 'warning' } as const
</script>

<div class="notice {tone}" role={tone === 'danger' ? 'alert' : 'status'}>
  <Icon name={icons[tone]} />
  <div class="stack tight">
    {#if title}<strong>{title}</strong>{/if}
    {#if children}<div>{@render children()}</div>{/if}
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </div>
</div>

<style>
  .notice {
    display: flex;
    gap: 10px;
    padding: 11px 12px;
    border-radius: 12px;
    background: var(--accent-soft);
    color: var(--accent);
    font-size: 0.8125rem;
    overflow-wrap: anywhere;
  }
  .stack {
    flex: 1;
    color: var(--text);
  }
  .row:not(:has(:global(*))) {
    display: none;
  }
  .success {
    background: var(--success-soft);
    color: var(--success);
  }
  .warning {
    background: var(--warning-soft);
    color: var(--warning);
  }
  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
