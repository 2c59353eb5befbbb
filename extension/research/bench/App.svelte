<script lang="ts">
  import Page from '../../pages/ui/Page.svelte'
  import { saveLastRun } from '../ui/last-run.ts'
  import Results from './Results.svelte'
  import { Session } from './session.svelte.ts'
  import Setup from './Setup.svelte'

  const session = new Session()

  // After every row, so that closing the tab in a long run loses only the row in hand.
  $effect(() => {
    if (session.run?.rows.length) saveLastRun(session.run)
  })
</script>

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
  {#if session.run?.rows.length}
    {#key session.run.startedAt}
      <Results run={session.run} running={session.measuring.running} bind:machine={session.machine} />
    {/key}
  {/if}
</Page>
