<script lang="ts">
  import Page from '../ui/Page.svelte'
  import { prepareForOffline } from '../ui/verify/offline.svelte.ts'
  import VerifyView from '../ui/verify/VerifyView.svelte'

  // A link such as index.html#0x… fills in the hash.
  let fragment = $state(location.hash)

  void prepareForOffline()
</script>

<svelte:window onhashchange={() => (fragment = location.hash)} ononline={prepareForOffline} />

<Page
  title="Verify a payment"
  lead="Check who signed a Twofold payment. The signatures are checked on this device, and it takes no wallet."
  width="42rem"
>
  {#snippet nav()}
    <a href="../bench/index.html">Benchmarks</a>
    <a href="../lab/index.html">Lab</a>
  {/snippet}
  {#key fragment}<VerifyView hash={fragment.slice(1)} />{/key}
</Page>
