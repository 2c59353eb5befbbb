<!-- Why a list of what was found may be short. -->
<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import type { Finder } from './finds.svelte.ts'

  let { finder }: { finder: Finder } = $props()
  const reason = $derived(finder.error || finder.finds?.problem)
</script>

{#if finder.busy}
  <Spinner label="Looking through the account's history…" />
{:else if finder.error || !finder.finds?.complete}
  <Notice tone="warning">
    The account may hold more than was found.
    {#if reason}<Untrusted text={reason} />{/if}
    {#snippet actions()}<Button small onclick={() => finder.read()}>Keep looking</Button>{/snippet}
  </Notice>
{/if}
