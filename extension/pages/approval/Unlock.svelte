<!-- A site's request, or one to the owner, while the wallet is locked, not set up, or damaged. -->
<script lang="ts">
  import type { RequestView, WalletState } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import Button from '../ui/Button.svelte'
  import Field from '../ui/Field.svelte'
  import { openTab } from '../ui/tabs.ts'
  import { Task } from '../ui/task.svelte.ts'
  import Frame from './Frame.svelte'
  import Layout from './Layout.svelte'

  interface Props {
    request?: RequestView
    queue: RequestView[]
    wallet: WalletState
    refresh: () => Promise<void>
  }

  let { wallet, request, ...frame }: Props = $props()

  const unlocking = new Task()
  const locked = $derived(wallet.status === 'locked')
  const title = $derived(locked ? 'Unlock Twofold' : 'Twofold is not ready')
  let password = $state('')

  function unlock(event: SubmitEvent) {
    event.preventDefault()
    void unlocking.run(async () => {
      await ask('wallet.unlock', { password })
      await frame.refresh()
    })
  }
</script>

{#snippet children()}
  {#if locked}
    <p class="muted">
      {request
        ? 'This site has a request. Unlock the wallet to see it. The site never sees your password.'
        : 'Unlock the wallet to see what waits for your signature.'}
    </p>
    <form id="unlock" onsubmit={unlock}>
      <Field
        label="Password"
        type="password"
        autocomplete="current-password"
        error={unlocking.error}
        bind:value={password}
      />
    </form>
  {:else}
    <p class="muted">
      {wallet.status === 'empty'
        ? 'There is no wallet here yet. Create or restore one'
        : 'The stored wallet is damaged. Restore it'}, and this request will go on.
    </p>
  {/if}
{/snippet}

{#snippet action()}
  {#if locked}
    <Button variant="primary" wide type="submit" form="unlock" busy={unlocking.busy}>Unlock</Button>
  {:else}
    <Button variant="primary" wide onclick={() => openTab('popup/index.html')}>Open Twofold</Button>
  {/if}
{/snippet}

{#if request}
  <Frame {...frame} {request} {title} {children} {action} />
{:else}
  <Layout {title} onreject={() => close()} {children} {action} />
{/if}
