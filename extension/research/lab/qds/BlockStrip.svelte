<!-- The 2n blocks as one party has them: k1 on the left, k2 on the right. -->
<script lang="ts" module>
  const MEANINGS = {
    own: 'from QKD',
    received: 'from the exchange',
    unknown: 'not held',
    match: 'matching',
    mismatch: 'wrong',
    spoiled: 'spoiled',
  }
  const SIGNS: Partial<Record<BlockState, string>> = { unknown: '?', match: '✓', mismatch: '✕', spoiled: '✕' }

  export type BlockState = keyof typeof MEANINGS
</script>

<script lang="ts">
  let { label, states }: { label: string; states: BlockState[] } = $props()

  const half = $derived(states.length / 2)
  const tally = $derived(
    (Object.entries(MEANINGS) as [BlockState, string][])
      .map(([kind, meaning]) => ({ kind, meaning, count: states.filter((state) => state === kind).length }))
      .filter(({ count }) => count > 0),
  )
  const description = $derived(
    tally
      .map(
        ({ kind, meaning }) =>
          `${meaning}: ${states.flatMap((state, at) => (state === kind ? at + 1 : [])).join(', ')}`,
      )
      .join('; '),
  )
</script>

<div class="stack tight">
  <p class="row small">
    <strong>{label}</strong>
    {#each tally as { kind, meaning, count } (kind)}
      <span class="muted"><span class="swatch {kind}"></span> {count} {meaning}</span>
    {/each}
  </p>
  <div class="keys" role="img" aria-label="{label}. Blocks {description}">
    {#each [0, half] as first (first)}
      <div class="key">
        {#each states.slice(first, first + half) as state, index (index)}
          <span class={state} title="Block {first + index + 1}: {MEANINGS[state]}">
            {SIGNS[state] ?? first + index + 1}
          </span>
        {/each}
      </div>
    {/each}
  </div>
</div>

<style>
  .keys {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 16px;
  }
  .key {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(26px, 1fr));
    gap: 3px;
  }
  .key span,
  .swatch {
    border: 1px solid currentColor;
    border-radius: 5px;
  }
  .key span {
    font-size: 0.6875rem;
    font-weight: 600;
    line-height: 24px;
    text-align: center;
  }
  .swatch {
    display: inline-block;
    width: 11px;
    height: 11px;
    margin-left: 6px;
    border-radius: 3px;
    vertical-align: -1px;
  }
  .own {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .received {
    background: var(--warning-soft);
    color: var(--warning);
  }
  span.unknown.unknown {
    border-style: dashed;
    color: var(--muted);
  }
  .match {
    background: var(--success-soft);
    color: var(--success);
  }
  .mismatch,
  .spoiled {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
