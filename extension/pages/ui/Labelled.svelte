<!-- The label, hint and error around one control. `control` gets the attributes that tie them to it. -->
<script lang="ts">
  import type { Snippet } from 'svelte'

  interface Props {
    label: string
    hint?: string
    error?: string
    /** Shown at the end of the label's line. */
    aside?: Snippet
    control: Snippet<[{ id: string; 'aria-describedby'?: string; 'aria-invalid'?: true }]>
  }

  let { label, hint, error, aside, control }: Props = $props()
  const id = $props.id()
</script>

<div class="stack tight">
  <div class="row spread"><label class="label" for={id}>{label}</label>{@render aside?.()}</div>
  {@render control({
    id,
    'aria-describedby': [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean).join(' ') || undefined,
    'aria-invalid': error ? true : undefined,
  })}
  {#if error}<p id="{id}-error" class="error-text" role="alert">{error}</p>{/if}
  {#if hint}<p id="{id}-hint" class="muted small">{hint}</p>{/if}
</div>
