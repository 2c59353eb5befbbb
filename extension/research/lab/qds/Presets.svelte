<!-- Sets of parameters to start from, and what the current ones add up to. -->
<script lang="ts">
  import Button from '../../../pages/ui/Button.svelte'
  import Notice from '../../../pages/ui/Notice.svelte'
  import { paperQdsParameters, qdsSizes, type QdsParameters } from '../../qds/parameters.ts'
  import { qdsSecurity, repudiationRisk } from '../../qds/security.ts'
  import { attempt } from '../parts/attempt.ts'
  import { formatBytes, formatChance } from '../parts/format.ts'

  let { parameters = $bindable() }: { parameters: QdsParameters } = $props()

  const PRESETS: Record<string, Partial<QdsParameters>> = {
    'The paper’s example': {},
    '128-bit level': { keyBytes: 256 },
    'Short key, expanded': { keyBytes: 32, expandedKeyBytes: 1024 },
    'Weak on purpose': { keyBytes: 16, charlieTolerates: 0 },
  }

  const summary = $derived(
    attempt(() => ({ ...qdsSizes(parameters), ...qdsSecurity(parameters), risk: repudiationRisk(parameters) })),
  )
</script>

<div class="row" role="group" aria-label="Parameter presets">
  <span class="label">Parameters</span>
  {#each Object.entries(PRESETS) as [name, change] (name)}
    <Button small onclick={() => (parameters = { ...paperQdsParameters, ...change })}>{name}</Button>
  {/each}
</div>
{#if summary.value}
  {const { blockBytes, signatureBytes, bits, limitedBy, risk } = $derived(summary.value)}
  <dl class="fields">
    {#snippet figure(label: string, value: string, note: string)}
      <div>
        <dt class="muted small">{label}</dt>
        <dd><strong>{value}</strong> <span class="muted small">{note}</span></dd>
      </div>
    {/snippet}
    {@render figure(
      'Each QKD key',
      formatBytes(parameters.keyBytes),
      `${parameters.expandedKeyBytes ? 'expanded to' : 'in'} ${parameters.blocks} blocks of ${formatBytes(blockBytes)}`,
    )}
    {@render figure(
      'Signature',
      formatBytes(signatureBytes),
      `${2 * parameters.blocks} digests of ${formatBytes(parameters.blockDigestBytes)}`,
    )}
    {@render figure('Security', `${bits} bits`, `limit: ${limitedBy}`)}
    {@render figure(
      'Alice’s chance to repudiate',
      formatChance(risk),
      `Bob tolerates ${parameters.bobTolerates} wrong blocks, Charlie ${parameters.charlieTolerates}`,
    )}
  </dl>
{:else}
  <Notice tone="warning">{summary.error}</Notice>
{/if}

<style>
  dl {
    padding: 12px;
    border-radius: var(--radius-small);
    background: var(--surface-2);
  }
  strong {
    display: block;
    font-size: 1.125rem;
  }
</style>
