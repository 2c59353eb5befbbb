<script lang="ts">
  import Comparison from './Comparison.svelte'
  import Sweeps from './Sweeps.svelte'
</script>

<Sweeps />
<Comparison />
