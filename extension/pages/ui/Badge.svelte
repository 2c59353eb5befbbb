<script lang="ts">
  import type { Snippet } from 'svelte'
  import Icon from './Icon.svelte'
  import type { IconName } from './icons.ts'

  interface Props {
    tone?: 'neutral' | 'info' | 'success' | 'warning' | 'danger'
    icon?: IconName
    title?: string
    children: Snippet
  }

  let { tone = 'neutral', icon, title, children }: Props = $props()
</script>

<span class={tone} {title}>
  {#if icon}<Icon name={icon} size={13} />{/if}{@render children()}
</span>

<style>
  span {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 4px;
    padding: 2px 8px;
    border-radius: 99px;
    background: var(--surface-2);
    color: var(--muted);
    font-size: 0.75rem;
    font-weight: 600;
    white-space: nowrap;
  }
  .info {
    background: var(--accent-soft);
    color: var(--accent);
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
