<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { HTMLInputAttributes, HTMLTextareaAttributes } from 'svelte/elements'
  import Labelled from './Labelled.svelte'

  interface Props extends Omit<HTMLInputAttributes, 'value'> {
    label: string
    /** Text, except with `type="number"`, where Svelte binds a number. */
    value?: string | number | null
    hint?: string
    error?: string
    mono?: boolean
    /** Makes it a text area. */
    rows?: number
    aside?: Snippet
  }

  let { label, value = $bindable(), hint, error, mono, rows, aside, ...rest }: Props = $props()

  // A browser's spell checker may send what is typed to its maker, and this may be a key or a phrase.
  const quiet = { spellcheck: false, autocomplete: 'off', autocapitalize: 'off' } as const
</script>

<Labelled {label} {hint} {error} {aside}>
  {#snippet control(ties)}
    {#if rows}
      <textarea {...quiet} {...rest as HTMLTextareaAttributes} {...ties} {rows} class={{ mono }} bind:value></textarea>
    {:else}
      <input {...quiet} {...rest} {...ties} class={{ mono }} bind:value />
    {/if}
  {/snippet}
</Labelled>
