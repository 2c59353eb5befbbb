<script lang="ts">
  import { untrack } from 'svelte'
  import Notice from '../../pages/ui/Notice.svelte'
  import Page from '../../pages/ui/Page.svelte'
  import { keyOf } from '../ui/kept-runs.ts'
  import KeptRuns from './KeptRuns.svelte'
  import Results from './Results.svelte'
  import { Session } from './session.svelte.ts'
  import Setup from './Setup.svelte'
  import { Shelf } from './shelf.svelte.ts'

  const session = new Session()
  const shelf = new Shelf()
  const { running } = $derived(session.measuring)
  /** A run that has no row yet hides the one before it. */
  const shown = $derived(running && !session.run?.rows.length ? undefined : shelf.shown)

  // After every row, so that closing the tab in a long run loses only the row in hand.
  $effect(() => {
    const { run } = session
    if (!run?.rows.length) return
    untrack(() => {
      const isNew = !shelf.all.some(({ key }) => key === keyOf(run))
      shelf.keep(run, keyOf(run), shelf.shown?.run.environment.machine)
      if (isNew) shelf.shownKey = keyOf(run)
    })
  })
</script>

<svelte:window onstorage={() => shelf.reload()} />

<Page
  title="Benchmarks"
  lead="Time signature schemes in this browser, beside their published figures. Every key is made for the test and thrown away, and nothing leaves this machine."
  width="84rem"
>
  {#snippet nav()}
    <a href="../lab/index.html">Lab</a>
    <a href="../verifier/index.html">Verifier</a>
  {/snippet}
  <Setup {session} />
  {#if shelf.all.length > 0 && !running}<KeptRuns {shelf} />{/if}
  {#if shown}
    {const { key, run } = $derived(shown)}
    {#if shelf.isShownLoose}
      <Notice tone="warning">This browser cannot keep the run. Export it, and delete older runs to make room.</Notice>
    {/if}
    {#key key}
      <Results
        {run}
        {running}
        bind:machine={() => run.environment.machine ?? '', (name) => shelf.keep(run, key, name || undefined)}
      />
    {/key}
  {/if}
</Page>
