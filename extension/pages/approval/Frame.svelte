<!-- What every request has: who asks at the top, the decision at the bottom. Only what lies between scrolls. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte'
  import type { RequestView } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import Badge from '../ui/Badge.svelte'
  import Button from '../ui/Button.svelte'
  import Logo from '../ui/Logo.svelte'
  import Notice from '../ui/Notice.svelte'
  import Origin from '../ui/Origin.svelte'
  import { Task } from '../ui/task.svelte.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import { clickGuard } from './guard.svelte.ts'

  interface Props {
    request: RequestView
    queue: RequestView[]
    refresh: () => Promise<void>
    title: string
    error?: string
    children: Snippet
    /** What must be in sight of the buttons, however long the request is. */
    summary?: Snippet
    /** The button that says yes. */
    action: Snippet
  }

  let { request, queue, refresh, title, error, children, summary, action }: Props = $props()

  const rejecting = new Task()
  const guard = clickGuard(() => request.id)
  const unencrypted = $derived(/^http:\/\/(?!(127\.0\.0\.1|\[::1\]|([^:]+\.)?localhost)(:\d+)?$)/.test(request.origin))
  let main: HTMLElement

  const reject = (requests: RequestView[]) =>
    rejecting.run(async () => {
      await ask('dapps.reject', { ids: requests.map(({ id }) => id) })
      await refresh()
    })

  // Never a button: the window may open while the user is typing elsewhere.
  onMount(() => (main.querySelector<HTMLElement>('[type=password]') ?? main.querySelector('h1')!).focus())
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && guard.open && reject([request])} />

<div class="frame">
  <header class="stack tight">
    <div class="site">
      <Logo size={24} />
      <Origin origin={request.origin} />
      {#if unencrypted}<Badge tone="warning" icon="warning">Not encrypted</Badge>{/if}
    </div>
    {#if request.embedder}
      <p class="small">This request comes from a frame inside <Origin origin={request.embedder} />.</p>
    {/if}
    {#if queue.length > 1}
      <div class="row spread small">
        <span role="status">Request 1 of {queue.length}</span>
        <Button variant="ghost" small onclick={() => reject(queue)}>Reject all</Button>
      </div>
    {/if}
  </header>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
  <main class="stack" tabindex="0" bind:this={main}>
    <h1 tabindex="-1">{title}</h1>
    {@render children()}
  </main>
  <footer class="stack tight">
    {#if error || rejecting.error}<Notice tone="danger"><Untrusted text={error || rejecting.error} /></Notice>{/if}
    {@render summary?.()}
    <div class="buttons">
      <Button wide disabled={!guard.open} busy={rejecting.busy} onclick={() => reject([request])}>Reject</Button>
      {@render action()}
    </div>
  </footer>
</div>

<style>
  .frame {
    --address-size: 0.75rem;
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    max-width: 560px;
    height: 100dvh;
    margin: auto;
  }
  header,
  main,
  footer {
    padding: 12px 16px;
  }
  header {
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .site {
    display: flex;
    gap: 10px;
    align-items: center;
  }
  main {
    position: relative;
    gap: 12px;
    overflow: hidden auto;
    outline-offset: -2px;
    scrollbar-width: thin;
  }
  h1 {
    font-size: 1.25rem;
    outline: none;
  }
  footer {
    border-top: 1px solid var(--border);
  }
  .buttons {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 10px;
  }
</style>
