<!-- A list of <Fact> rows. -->
<script lang="ts">
  import type { Snippet } from 'svelte'

  let { children }: { children: Snippet } = $props()
</script>

<dl>{@render children()}</dl>
