<!-- What every decision has: who asks at the top, the buttons at the bottom. Only what lies between scrolls. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte'
  import Button from '../ui/Button.svelte'
  import Logo from '../ui/Logo.svelte'
  import Notice from '../ui/Notice.svelte'
  import { Task } from '../ui/task.svelte.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import { clickGuard } from './guard.svelte.ts'

  interface Props {
    title: string
    error?: string
    onreject: () => unknown
    /** Who asks, if that is not the wallet itself. */
    asker?: Snippet
    /** Goes under that. */
    header?: Snippet
    children: Snippet
    /** What must be in sight of the buttons, however long the request is. */
    summary?: Snippet
    /** The button that says yes. */
    action?: Snippet
  }

  let { title, error, onreject, asker, header, children, summary, action }: Props = $props()

  const rejecting = new Task()
  // It is mounted afresh for each decision.
  const guard = clickGuard(() => true)
  const reject = () => rejecting.run(onreject)
  let main: HTMLElement

  // Never a button: the window may open while the user is typing elsewhere.
  onMount(() => (main.querySelector<HTMLElement>('[type=password]') ?? main.querySelector('h1')!).focus())
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && guard.open && reject()} />

<div class="frame">
  <header class="stack tight">
    <div class="site">
      <Logo size={24} />
      {#if asker}{@render asker()}{:else}<strong>Twofold</strong>{/if}
    </div>
    {@render header?.()}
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
      <Button wide disabled={!guard.open} busy={rejecting.busy} onclick={reject}>Reject</Button>
      {@render action?.()}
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
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 10px;
  }
</style>
