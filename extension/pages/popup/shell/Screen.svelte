<!-- The frame of every screen: a title, what scrolls, and the one main action. -->
<script lang="ts">
  import { onMount, tick, type Snippet } from 'svelte'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import type { Form } from './form.svelte.ts'
  import { back } from './navigation.svelte.ts'

  interface Props {
    title: string
    /** There is no screen to go back to. */
    first?: boolean
    onback?: () => void
    form?: Form
    /** The main button's text. It runs `onsubmit`, as does Enter in a field. */
    action?: string
    danger?: boolean
    disabled?: boolean
    onsubmit?: () => unknown
    /** Replaces the title bar. It must hold the screen's h1. */
    header?: Snippet
    aside?: Snippet
    /** What must be in view when the main button is pressed, however far the rest has scrolled. */
    beforeAction?: Snippet
    /** Lesser actions, under the main one. */
    footer?: Snippet
    children: Snippet
  }

  let { title, first, onback = back, form, action, danger, disabled, onsubmit, ...parts }: Props = $props()
  let main: HTMLElement

  onMount(() => (main.querySelector<HTMLElement>('[data-focus]') ?? main.querySelector('h1'))?.focus())

  async function submit(event: SubmitEvent) {
    event.preventDefault()
    if (disabled || !onsubmit) return
    await (form ? form.run(onsubmit) : onsubmit())
    await tick()
    main?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus()
  }

  function clearError({ target }: Event) {
    if (!form) return
    delete form.errors[(target as HTMLInputElement).name]
    form.error = ''
  }

  // The next screen's main button comes up under the pointer: a double click on Review must not also press Confirm.
  function dropSecondClick(event: MouseEvent) {
    if (event.detail < 2) return
    event.preventDefault()
    event.stopPropagation()
  }
</script>

<svelte:head><title>{title === 'Twofold' ? title : `${title} · Twofold`}</title></svelte:head>

{#snippet content()}
  <div class="body stack">{@render parts.children()}</div>
  {#if action || parts.footer || form?.error}
    <div class="footer stack" onclickcapture={dropSecondClick}>
      {#if form?.error}<Notice tone="danger"><Untrusted text={form.error} /></Notice>{/if}
      {@render parts.beforeAction?.()}
      {#if action}
        <Button type="submit" variant={danger ? 'danger' : 'primary'} wide busy={form?.busy} {disabled}>
          {action}
        </Button>
      {/if}
      {@render parts.footer?.()}
    </div>
  {/if}
{/snippet}

<main bind:this={main}>
  {#if parts.header}
    {@render parts.header()}
  {:else}
    <div class="bar">
      <span>
        {#if !first}<Button variant="ghost" icon="back" aria-label="Back" onclick={() => onback()} />{/if}
      </span>
      <h1 tabindex="-1">{title}</h1>
      <span>{@render parts.aside?.()}</span>
    </div>
  {/if}
  {#if onsubmit}
    <form class="content" novalidate onsubmit={submit} oninput={clearError}>{@render content()}</form>
  {:else}
    <div class="content">{@render content()}</div>
  {/if}
</main>

<style>
  main {
    position: relative;
    display: flex;
    flex-direction: column;
    height: 100%;
    overflow: hidden auto;
    background: var(--bg);
    scroll-padding: 62px 0 130px;
    scrollbar-width: thin;
  }
  .bar {
    position: sticky;
    top: 0;
    z-index: 1;
    display: grid;
    flex: none;
    grid-template-columns: 1fr auto 1fr;
    align-items: center;
    min-height: 54px;
    padding: 0 8px;
    background: var(--bg);
  }
  .bar span {
    display: flex;
  }
  .bar span:last-child {
    justify-content: end;
  }
  h1 {
    font-size: 1rem;
  }
  .content {
    display: flex;
    flex: 1 0 auto;
    flex-direction: column;
  }
  .body {
    flex: 1;
    gap: 12px;
    padding: 2px 14px 14px;
  }
  .footer {
    position: sticky;
    bottom: 0;
    gap: 8px;
    padding: 10px 14px 14px;
    border-top: 1px solid var(--border);
    background: var(--bg);
  }
</style>
