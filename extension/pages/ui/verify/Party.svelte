<!-- An address in full, and under it the ENS name that it has today. -->
<script lang="ts">
  import Address from '../Address.svelte'
  import type { EnsNames } from '../ens-names.svelte.ts'
  import Untrusted from '../Untrusted.svelte'

  let { address, names }: { address: string; names?: EnsNames } = $props()
  const name = $derived(names?.of(address))
</script>

<Address value={address} />
{#if name}<div class="small">
    <strong><Untrusted text={name} /></strong> <span class="muted">is its ENS name today</span>
  </div>{/if}
