<!-- A site may pay into an address that it sees. The node is asked apart from the review, which must not wait for it. -->
<script lang="ts">
  import { ask } from '../ui/background.ts'
  import Notice from '../ui/Notice.svelte'
  import { receivingBar } from '../ui/receiving.ts'
  import Untrusted from '../ui/Untrusted.svelte'

  let { accountId }: { accountId: string } = $props()

  const read = async () =>
    (await ask('accounts.lastOverview', { accountId })) ?? ask('accounts.overview', { accountId })
</script>

{#await read()}
  <p class="muted small">Checking that your account can run on this network…</p>
{:then overview}
  {const bar = $derived(receivingBar(overview))}
  {#if bar}<Notice tone="danger" title="Do not receive on this network"><Untrusted text={bar.text} /></Notice>{/if}
{:catch}
  <Notice tone="warning" title="This network is not checked yet">
    Twofold cannot tell whether your account could send on what it receives here.
  </Notice>
{/await}
