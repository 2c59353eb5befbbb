<script lang="ts" generics="Value">
  import type { HTMLSelectAttributes } from 'svelte/elements'
  import Labelled from './Labelled.svelte'

  interface Props extends Omit<HTMLSelectAttributes, 'value'> {
    label: string
    value: Value
    options: readonly { value: Value; label: string; disabled?: boolean }[]
    hint?: string
    error?: string
  }

  let { label, value = $bindable(), options, hint, error, ...rest }: Props = $props()
</script>

<Labelled {label} {hint} {error}>
  {#snippet control(ties)}
    <select {...rest} {...ties} bind:value>
      {#each options as option (option.value)}
        <option value={option.value} disabled={option.disabled}>{option.label}</option>
      {/each}
    </select>
  {/snippet}
</Labelled>
