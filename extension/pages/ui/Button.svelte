<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements'
  import Icon from './Icon.svelte'
  import type { IconName } from './icons.ts'
  import Spinner from './Spinner.svelte'

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'ghost' | 'danger'
    small?: boolean
    wide?: boolean
    /** Ignores clicks but, unlike `disabled`, keeps the keyboard focus. */
    busy?: boolean
    icon?: IconName
  }

  let { variant = 'secondary', small, wide, busy, icon, type = 'button', onclick, children, ...rest }: Props = $props()
</script>

<button
  {...rest}
  {type}
  class={[variant, { compact: small, wide, bare: !children }]}
  aria-disabled={busy || undefined}
  onclick={(event) => (busy ? event.preventDefault() : onclick?.(event))}
>
  {#if busy}<Spinner />{:else if icon}<Icon name={icon} size={small ? 16 : 18} />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 7px;
    max-width: 100%;
    min-height: 44px;
    padding: 6px 18px;
    border: 1px solid transparent;
    border-radius: 12px;
    font-weight: 600;
    line-height: 1.2;
    cursor: pointer;
  }
  .compact {
    min-height: 30px;
    padding: 3px 11px;
    border-radius: 9px;
    font-size: 0.8125rem;
  }
  .wide {
    width: 100%;
  }
  .bare {
    min-width: 36px;
    min-height: 36px;
    padding: 0;
  }
  .bare.compact {
    min-width: 26px;
    min-height: 26px;
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
  }
  .primary:hover:enabled {
    background: var(--accent-hover);
  }
  .secondary {
    border-color: var(--border);
    background: var(--surface);
    color: var(--text);
    box-shadow: var(--shadow);
  }
  .ghost {
    background: none;
    color: var(--accent);
  }
  .ghost.bare {
    color: var(--muted);
  }
  :is(.secondary, .ghost):hover:enabled {
    background: var(--surface-2);
  }
  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }
  .danger:hover:enabled {
    border-color: var(--danger);
  }
  button:disabled {
    opacity: 0.45;
    cursor: not-allowed;
  }
  [aria-disabled] {
    cursor: progress;
  }
</style>
