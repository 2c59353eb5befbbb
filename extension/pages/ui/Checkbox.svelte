<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements'

  let { checked = $bindable(), children, ...rest }: HTMLInputAttributes = $props()
</script>

<label><input {...rest} type="checkbox" bind:checked /><span>{@render children?.()}</span></label>

<style>
  label {
    display: flex;
    gap: 10px;
    padding: 2px 0;
    cursor: pointer;
  }
  span {
    min-width: 0;
  }
</style>
