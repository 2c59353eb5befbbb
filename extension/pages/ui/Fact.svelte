<script lang="ts">
  import type { Snippet } from 'svelte'

  /** `stacked` puts the value under the label, for addresses, hashes and long text. */
  let { label, stacked, children }: { label: string; stacked?: boolean; children: Snippet } = $props()
</script>

<div class={{ stacked }}>
  <dt class="muted small">{label}</dt>
  <dd>{@render children()}</dd>
</div>

<style>
  div {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 16px;
    padding: 8px 0;
    border-top: 1px solid var(--border);
  }
  div:first-child {
    padding-top: 0;
    border-top: 0;
  }
  div:last-child {
    padding-bottom: 0;
  }
  dt {
    flex: none;
    max-width: 55%;
    overflow-wrap: anywhere;
  }
  dd {
    min-width: 0;
    text-align: right;
    overflow-wrap: anywhere;
  }
  .stacked {
    flex-direction: column;
    align-items: stretch;
    gap: 2px;
  }
  .stacked > * {
    max-width: none;
    text-align: left;
  }
</style>
