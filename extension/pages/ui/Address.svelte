<!-- An address or a hash: in full unless `short`. With `unlike`, the characters that differ from it are marked. -->
<script lang="ts">
  import CopyButton from './CopyButton.svelte'
  import { differences, shortHex } from './format.ts'

  interface Props {
    value: string
    short?: boolean
    /** Adds a copy button. A text becomes its name. */
    copy?: boolean | string
    unlike?: string
  }

  let { value, short, copy, unlike }: Props = $props()
</script>

<span class="address">
  <code title={short && value.length <= 66 ? value : undefined}>
    {#if unlike}
      {#each differences(value, unlike) as run, i (i)}{#if run.differs}<mark>
            {run.text}
          </mark>{:else}{run.text}{/if}{/each}
    {:else}
      {short ? shortHex(value) : value}
    {/if}
  </code>
  {#if copy}<CopyButton compact text={value} label={copy === true ? 'Copy address' : copy} />{/if}
</span>

<style>
  .address {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    max-width: 100%;
  }
  code {
    font-size: var(--address-size, 0.93em);
  }
  mark {
    background: var(--danger-soft);
    color: var(--danger);
    font-weight: 700;
    text-decoration: underline;
  }
</style>
