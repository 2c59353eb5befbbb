<script lang="ts">
  import type { Field } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import FieldList from './FieldList.svelte'
  import { dateIn } from './words.ts'

  /** Deeper levels are not indented further, or nesting could push a value out of sight. */
  const MAX_INDENTS = 6

  let { fields, depth = 0 }: { fields: Field[]; depth?: number } = $props()
</script>

<dl class={{ nested: depth > 0 && depth <= MAX_INDENTS }}>
  {#each fields as field, i (i)}
    <div class={{ group: 'fields' in field && field.fields.length > 0 }}>
      <dt class="muted small"><Untrusted text={field.name} /></dt>
      <dd>
        {#if !('fields' in field)}
          {const date = $derived(dateIn(field))}
          {#if /^0x[\da-f]{40,}$/i.test(field.value)}
            <Address value={field.value} />
          {:else}
            <Untrusted text={field.value} lines />
            {#if date}<span class="muted small">({date})</span>{/if}
          {/if}
        {:else if field.fields.length > 0}
          <FieldList fields={field.fields} depth={depth + 1} />
        {:else}
          <span class="muted">none</span>
        {/if}
      </dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    margin: 0;
    overflow-wrap: anywhere;
  }
  .nested {
    padding-left: 10px;
    border-left: 2px solid var(--border);
  }
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 12px;
    align-items: baseline;
    justify-content: space-between;
  }
  dd {
    min-width: 0;
    margin: 0;
  }
  .group > dd {
    width: 100%;
  }
</style>
