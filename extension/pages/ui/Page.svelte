<!-- The shell of a full page. It brings the stylesheet. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import Logo from './Logo.svelte'
  import './theme.css'

  interface Props {
    title: string
    lead?: string
    /** The widest that the content gets, as a CSS length. */
    width?: string
    /** Links at the end of the top bar. */
    nav?: Snippet
    children: Snippet
  }

  let { title, lead, width = '64rem', nav, children }: Props = $props()
</script>

<svelte:head><title>{title} · Twofold</title></svelte:head>

<header>
  <div class="inner row spread" style:max-width={width}>
    <span class="row brand"><Logo size={26} />Twofold</span>
    {#if nav}<nav class="row" aria-label="Pages">{@render nav()}</nav>{/if}
  </div>
</header>
<main class="inner stack" style:max-width={width}>
  <div class="stack tight">
    <h1>{title}</h1>
    {#if lead}<p class="muted lead">{lead}</p>{/if}
  </div>
  {@render children()}
</main>

<style>
  header {
    padding: 12px 0;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .inner {
    margin: 0 auto;
    padding-inline: 16px;
  }
  main {
    --card-padding: clamp(14px, 2.5vw, 22px);
    gap: 18px;
    padding-block: clamp(16px, 3vw, 30px) 48px;
  }
  nav {
    gap: 18px;
  }
  .brand {
    font-size: 1rem;
    font-weight: 650;
  }
  .lead {
    max-width: 46rem;
  }
</style>
