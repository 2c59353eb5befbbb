<!-- Moves through `count` steps, numbered from 1. At either end the buttons keep the focus and do nothing. -->
<script lang="ts">
  import Button from '../../../pages/ui/Button.svelte'

  let { step = $bindable(), count }: { step: number; count: number } = $props()
</script>

<div class={['row', { first: step <= 1, last: step >= count }]}>
  <Button small icon="back" onclick={() => (step = Math.max(1, step - 1))}>Back</Button>
  <Button small icon="next" variant="primary" onclick={() => (step = Math.min(count, step + 1))}>Next step</Button>
  <Button small onclick={() => (step = count)}>Show all</Button>
  <span class="muted small" role="status">Step {step} of {count}</span>
</div>

<style>
  .first :global(button:first-of-type),
  .last :global(button:not(:first-of-type)) {
    border-color: transparent;
    background: var(--surface-2) !important;
    color: var(--muted);
    cursor: default;
  }
</style>
