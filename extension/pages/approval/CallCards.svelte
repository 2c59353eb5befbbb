<!-- Each call in words, with its raw data folded away. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { CallView } from '../../background/api/views.ts'
  import Amount from '../ui/Amount.svelte'
  import Card from '../ui/Card.svelte'
  import { counted } from '../ui/format.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import FieldList from './FieldList.svelte'

  let { calls, after }: { calls: CallView[]; after?: Snippet<[CallView]> } = $props()
</script>

{#each calls as call, i (i)}
  {const { to, value, data, title, fields } = $derived(call)}
  <Card>
    <h2>{calls.length > 1 ? `${i + 1}. ` : ''}<Untrusted text={title} /></h2>
    {#if value > 0n}<p>Sends <strong><Amount {value} /></strong></p>{/if}
    <FieldList fields={[{ name: data === '0x' ? 'Recipient' : 'Contract', value: to }, ...fields]} />
    {#if data !== '0x'}
      <details>
        <summary class="small">Raw data, {counted(data.length / 2 - 1, 'byte')}</summary>
        <p class="raw mono small">{data}</p>
      </details>
    {/if}
  </Card>
  {@render after?.(call)}
{/each}

<style>
  h2,
  .raw {
    overflow-wrap: anywhere;
  }
</style>
