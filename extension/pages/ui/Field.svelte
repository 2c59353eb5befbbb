<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { HTMLInputAttributes, HTMLTextareaAttributes } from 'svelte/elements'
  import Button from './Button.svelte'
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

  let revealed = $state(false)

  // A browser's spell checker may send what is typed to its maker, and this may be a key or a phrase.
  const quiet = { spellcheck: false, autocomplete: 'off', autocapitalize: 'off' } as const
</script>

<Labelled {label} {hint} {error} {aside}>
  {#snippet control(ties)}
    {#if rows}
      <textarea {...quiet} {...rest as HTMLTextareaAttributes} {...ties} {rows} class={{ mono }} bind:value></textarea>
    {:else if rest.type === 'password'}
      <div class="secret">
        <input {...quiet} {...rest} {...ties} type={revealed ? 'text' : 'password'} class={{ mono }} bind:value />
        <Button
          variant="ghost"
          icon={revealed ? 'eyeShut' : 'eye'}
          aria-label="Reveal what is typed"
          aria-pressed={revealed}
          onclick={() => (revealed = !revealed)}
        />
      </div>
    {:else}
      <input {...quiet} {...rest} {...ties} class={{ mono }} bind:value />
    {/if}
  {/snippet}
</Labelled>

<style>
  .secret {
    position: relative;
    display: flex;
    align-items: center;
  }
  .secret input {
    padding-right: 44px;
  }
  .secret :global(button) {
    position: absolute;
    right: 4px;
  }
</style>
