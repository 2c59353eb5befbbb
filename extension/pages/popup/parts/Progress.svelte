<!-- How far a long message of the background has come. Mount it while the message runs. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { MessageName } from '../../../background/api/messages.ts'
  import { onProgress } from '../../ui/background.ts'

  let { message, label }: { message: MessageName; label: string } = $props()
  let fraction = $state<number>()

  onMount(() => onProgress(message, (next) => (fraction = next)))
</script>

<label class="stack tight muted small">
  {label}
  {#if fraction === undefined}<progress></progress>{:else}<progress value={fraction}></progress>{/if}
</label>
