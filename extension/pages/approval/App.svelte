<!-- Shows what waits for an owner, then the oldest request of a site, and closes the window once nothing waits. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { OwnerAskView, RequestView, WalletState } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import { errorText } from '../ui/format.ts'
  import Notice from '../ui/Notice.svelte'
  import Spinner from '../ui/Spinner.svelte'
  import OwnerRequest from './OwnerRequest.svelte'
  import Request from './Request.svelte'
  import Unlock from './Unlock.svelte'

  const POLL_MS = 500

  let view = $state.raw<{ wallet: WalletState; queue: RequestView[] }>()
  let asks = $state.raw<OwnerAskView[]>([])
  /** An answer takes its ask off the queue. It stays in view while its work goes on, and if that fails. */
  let held = $state.raw<OwnerAskView>()
  let problem = $state('')
  /** If the background keeps an idle window open, something waits for an owner. A locked wallet does not say so. */
  let lingers = $state(false)
  let reads = 0
  const request = $derived(view?.queue[0])
  const ownerAsk = $derived(view?.wallet.status === 'unlocked' ? (held ?? asks[0]) : undefined)

  async function refresh() {
    const read = ++reads
    try {
      const [wallet, queue] = await Promise.all([ask('wallet.state'), ask('dapps.queue')])
      const waiting = wallet.status === 'unlocked' ? await ask('owner.queue') : []
      if (read === reads) [view, asks] = [{ wallet, queue }, waiting]
      problem = ''
    } catch (error) {
      problem = errorText(error)
    }
  }

  onMount(async () => {
    // Two empty looks in a row: a site often follows one request with the next at once.
    for (let idle = 0; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      await refresh()
      idle = request || ownerAsk ? 0 : idle + 1
      lingers = idle > 2
      if (idle > 1) await ask('dapps.closeWindow').catch(() => {})
    }
  })
</script>

{#if view && ownerAsk}
  {#key ownerAsk.id}
    <OwnerRequest waiting={ownerAsk} wallet={view.wallet} {refresh} hold={(it) => (held = it)} />
  {/key}
{:else if view && request}
  {#key request.id}
    {#if view.wallet.status === 'unlocked'}
      <Request {request} {...view} {refresh} />
    {:else}
      <Unlock {request} {...view} {refresh} />
    {/if}
  {/key}
{:else if lingers && view?.wallet.status === 'locked'}
  <Unlock {...view} {refresh} />
{:else}
  <main>
    <h1 class="visually-hidden">Twofold</h1>
    {#if problem}<Notice tone="danger">{problem}</Notice>{:else if view}<p class="muted">
        No request is waiting.
      </p>{:else}<Spinner label="Loading…" />{/if}
  </main>
{/if}

<style>
  main {
    display: grid;
    place-items: center;
    height: 100dvh;
    padding: 16px;
  }
</style>
