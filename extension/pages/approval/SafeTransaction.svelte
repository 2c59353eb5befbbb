<!-- What a Safe will do with its own funds. -->
<script lang="ts">
  import type { SafeView } from '../../background/api/views.ts'
  import Card from '../ui/Card.svelte'
  import { counted } from '../ui/format.ts'
  import Notice from '../ui/Notice.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import CallCards from './CallCards.svelte'
  import ChangeRows from './ChangeRows.svelte'
  import FieldList from './FieldList.svelte'
  import Rights from './Rights.svelte'

  let { safe }: { safe: SafeView } = $props()
  const facts = $derived([
    { name: 'Address', value: safe.address },
    ...(safe.threshold ? [{ name: 'Needs', value: counted(Number(safe.threshold), 'signature') }] : []),
    ...(safe.nonce === null ? [] : [{ name: 'Transaction number', value: `${safe.nonce}` }]),
    ...(safe.hash ? [{ name: 'Hash, to compare with the other owners', value: safe.hash }] : []),
  ])
</script>

{#each safe.dangers as text (text)}<Notice tone="danger"><Untrusted {text} /></Notice>{/each}
{#each safe.doubts as text (text)}<Notice tone="warning"><Untrusted {text} /></Notice>{/each}
<Rights rights={safe.rights} whose="the Safe’s" />
{#if safe.changes}
  <Card title="The Safe’s balance changes">
    <ChangeRows changes={safe.changes} pays="It pays" gets="It gets" />
    {#if safe.changes.length === 0}<p>Nothing leaves or enters the Safe.</p>{/if}
    <p class="muted small">From a simulation. The real outcome can differ.</p>
  </Card>
{/if}
<CallCards calls={safe.calls} />
<Card title="Safe"><FieldList fields={facts} /></Card>
