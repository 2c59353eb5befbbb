<script lang="ts">
  import { age } from '../../ui/format.ts'
  import { prices, type Worth } from '../../ui/prices.svelte.ts'

  let { total }: { total: Worth } = $props()
</script>

<p class="muted small">
  The total counts only assets with a price on the chain. The oldest price was set {age(total.updatedAt, prices.now)}.
</p>

<style>
  p {
    padding: 0 4px;
  }
</style>
