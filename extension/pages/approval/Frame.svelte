<!-- The layout of a site's request. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte'
  import type { RequestView } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import Badge from '../ui/Badge.svelte'
  import Button from '../ui/Button.svelte'
  import Origin from '../ui/Origin.svelte'
  import { Task } from '../ui/task.svelte.ts'
  import Layout from './Layout.svelte'

  interface Props extends Omit<ComponentProps<typeof Layout>, 'onreject' | 'asker' | 'header'> {
    request: RequestView
    queue: RequestView[]
    refresh: () => Promise<void>
  }

  let { request, queue, refresh, error, ...layout }: Props = $props()

  const rejectingAll = new Task()
  const unencrypted = $derived(/^http:\/\/(?!(127\.0\.0\.1|\[::1\]|([^:]+\.)?localhost)(:\d+)?$)/.test(request.origin))

  async function reject(requests: RequestView[]) {
    await ask('dapps.reject', { ids: requests.map(({ id }) => id) })
    await refresh()
  }
</script>

<Layout {...layout} error={error || rejectingAll.error} onreject={() => reject([request])}>
  {#snippet asker()}
    <Origin origin={request.origin} />
    {#if unencrypted}<Badge tone="warning" icon="warning">Not encrypted</Badge>{/if}
  {/snippet}
  {#snippet header()}
    {#if request.embedder}
      <p class="small">This request comes from a frame inside <Origin origin={request.embedder} />.</p>
    {/if}
    {#if queue.length > 1}
      <div class="row spread small">
        <span role="status">Request 1 of {queue.length}</span>
        <Button variant="ghost" small onclick={() => rejectingAll.run(() => reject(queue))}>Reject all</Button>
      </div>
    {/if}
  {/snippet}
</Layout>
