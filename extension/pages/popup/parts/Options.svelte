<!-- Radio buttons, each with room for a sentence. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    legend: string
    options: readonly { value: Value; label: string; hint?: string }[]
    value: Value
  }

  let { legend, options, value = $bindable() }: Props = $props()
  const id = $props.id()
</script>

<fieldset class="stack tight">
  <legend class="label">{legend}</legend>
  {#each options as option, i (option.value)}
    <label>
      <input
        type="radio"
        name={id}
        aria-labelledby="{id}-{i}"
        aria-describedby={option.hint && `${id}-${i}-hint`}
        checked={option.value === value}
        onchange={() => (value = option.value)}
      />
      <span>
        <strong id="{id}-{i}">{option.label}</strong>
        {#if option.hint}<span id="{id}-{i}-hint" class="muted small">{option.hint}</span>{/if}
      </span>
    </label>
  {/each}
</fieldset>

<style>
  legend {
    margin-bottom: 6px;
    padding: 0;
  }
  label {
    display: flex;
    gap: 10px;
    padding: 10px 12px;
    border: 1px solid var(--border);
    border-radius: 12px;
    background: var(--surface);
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  label > span {
    display: grid;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 600;
  }
</style>
