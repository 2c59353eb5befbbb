<!-- A row of a <List>. With `onclick` it is a button. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import Icon from '../../ui/Icon.svelte'
  import type { IconName } from '../../ui/icons.ts'
  import Untrusted from '../../ui/Untrusted.svelte'

  interface Props {
    title: string
    icon?: IconName
    /** The icon's colour, by default the accent. */
    tone?: 'neutral' | 'success'
    /** In place of an icon. */
    picture?: Snippet
    /** The second line. */
    children?: Snippet
    /** At the end of the row, in place of the arrow. */
    value?: Snippet
    /** A control of its own beside the row. */
    action?: Snippet
    /** For a row of a choice: whether it is the chosen one. */
    current?: boolean
    /** For a row that opens to its details. */
    expanded?: boolean
    onclick?: () => unknown
  }

  let { title, icon, tone, picture, children, value, action, current, expanded, onclick }: Props = $props()
</script>

{#snippet row()}
  {#if icon}<span class={['icon', tone]}><Icon name={icon} /></span>{:else}{@render picture?.()}{/if}
  <span class="text">
    <span class="title"><Untrusted text={title} limit={80} /></span>
    {#if children}<span class="muted small">{@render children()}</span>{/if}
  </span>
  {#if value}
    <span class="value">{@render value()}</span>
  {:else if current}
    <span class="chosen"><Icon name="check" /></span>
  {:else if onclick && !action && current === undefined}
    <span class="arrow muted"><Icon name="next" size={15} /></span>
  {/if}
{/snippet}

<li>
  {#if onclick}
    <button
      class="main"
      type="button"
      aria-current={current || undefined}
      aria-expanded={expanded}
      onclick={() => onclick()}
    >
      {@render row()}
    </button>
  {:else}
    <div class="main">{@render row()}</div>
  {/if}
  {#if action}<span class="action">{@render action()}</span>{/if}
</li>

<style>
  li {
    display: flex;
    align-items: center;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--border);
  }
  li:has(button.main:hover) {
    background: var(--bg);
  }
  .main {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 11px;
    min-width: 0;
    min-height: 50px;
    padding: 9px 13px;
    border: 0;
    border-radius: 13px;
    background: none;
    outline-offset: -2px;
    text-align: left;
  }
  button {
    cursor: pointer;
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .neutral {
    background: var(--surface-2);
    color: var(--text);
  }
  .success {
    background: var(--success-soft);
    color: var(--success);
  }
  .text {
    display: grid;
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .title {
    font-weight: 600;
  }
  .value {
    display: grid;
    justify-items: end;
    gap: 2px;
    max-width: 48%;
    text-align: right;
  }
  .arrow,
  .chosen {
    display: flex;
  }
  .chosen {
    color: var(--accent);
  }
  .action {
    padding-right: 10px;
  }
</style>
