<!-- Shows the oldest request that waits, and closes the window once none does. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { RequestView, WalletState } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import { errorText } from '../ui/format.ts'
  import Notice from '../ui/Notice.svelte'
  import Spinner from '../ui/Spinner.svelte'
  import Request from './Request.svelte'
  import Unlock from './Unlock.svelte'

  const POLL_MS = 500

  let view = $state.raw<{ wallet: WalletState; queue: RequestView[] }>()
  let problem = $state('')
  let reads = 0
  const request = $derived(view?.queue[0])

  async function refresh() {
    const read = ++reads
    try {
      const [wallet, queue] = await Promise.all([ask('wallet.state'), ask('dapps.queue')])
      if (read === reads) view = { wallet, queue }
      problem = ''
    } catch (error) {
      problem = errorText(error)
    }
  }

  onMount(async () => {
    // Two empty looks in a row: a site often follows one request with the next at once.
    for (let idle = 0; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      await refresh()
      idle = request ? 0 : idle + 1
      if (idle > 1) await ask('dapps.closeWindow').catch(() => {})
    }
  })
</script>

{#if view && request}
  {#key request.id}
    {#if view.wallet.status === 'unlocked'}
      <Request {request} {...view} {refresh} />
    {:else}
      <Unlock {request} {...view} {refresh} />
    {/if}
  {/key}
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
