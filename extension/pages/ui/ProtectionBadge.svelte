<script lang="ts">
  import type { Protection } from '../../core/protocol/choice.ts'
  import Badge from './Badge.svelte'
  import { PROTECTIONS } from './protection.ts'

  /** Null is an ordinary address, such as the fee address. */
  let { protection }: { protection: Protection | null } = $props()

  const looks = {
    enforced: { tone: 'success', icon: 'shield' },
    anchored: { tone: 'warning', icon: 'anchor' },
    classical: { tone: 'neutral', icon: 'key' },
  } as const
</script>

{#if protection}
  <Badge {...looks[protection]} title={PROTECTIONS[protection].meaning}>{PROTECTIONS[protection].name}</Badge>
{:else}
  <Badge icon="key" title="Only ECDSA protects an ordinary address.">ECDSA only</Badge>
{/if}
