<!-- Where the verification times come from: the paper, this browser, or a run exported on another device. -->
<script lang="ts">
  import Button from '../../../pages/ui/Button.svelte'
  import FilePicker from '../../../pages/ui/FilePicker.svelte'
  import { counted } from '../../../pages/ui/format.ts'
  import Notice from '../../../pages/ui/Notice.svelte'
  import Select from '../../../pages/ui/Select.svelte'
  import Untrusted from '../../../pages/ui/Untrusted.svelte'
  import type { BlockScheme } from '../../blocks/simulate.ts'
  import { schemesFromPaper, schemesFromRun } from '../../blocks/sources.ts'
  import { PRESETS } from '../../measure/presets.ts'
  import { isMeasured } from '../../measure/row.ts'
  import { MAX_RUN_BYTES, readRun, type Run } from '../../run-file.ts'
  import { environmentLine } from '../../ui/environment.ts'
  import { JobRunner } from '../../ui/job.svelte.ts'
  import JobProgress from '../../ui/JobProgress.svelte'
  import { bestOf, keptRuns } from '../../ui/kept-runs.ts'
  import { distinct } from './results.ts'

  let { onchange }: { onchange: (schemes: BlockScheme[]) => void } = $props()

  let source = $state<'paper' | 'browser' | 'file'>('paper')
  let saved = $state.raw(bestOf(keptRuns())?.run)
  let imported = $state.raw<Run>()
  const measuring = new JobRunner('measure')

  const rows = $derived({ paper: [], browser: measuring.result ?? saved?.rows, file: imported?.rows }[source] ?? [])
  const schemes = $derived(
    source === 'paper' ? schemesFromPaper() : schemesFromRun(rows, source === 'file' ? 'Imported run' : 'This browser'),
  )
  const libraries = $derived(distinct(rows.filter(isMeasured).map(({ implementation }) => implementation)))
  // The simulation draws around the mean, which a few long pauses can move far.
  const unsteady = $derived(
    rows.filter(isMeasured).filter(({ verify }) => verify.count < 5 || verify.mean > 2 * verify.median),
  )
  $effect(() => onchange(schemes))

  const measure = () =>
    measuring.start({ ...PRESETS['paper-002'].plan, warmups: 50, runs: 500, maxSecondsPerScheme: 0.5 })
  const day = ({ startedAt }: Run) =>
    new Date(startedAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })

  function open(bytes: Uint8Array) {
    const run = readRun(bytes)
    if (!run.rows.some(isMeasured)) throw new Error('No scheme was measured in this run, so it has no times to use.')
    imported = run
  }
</script>

<svelte:window onstorage={() => (saved = bestOf(keptRuns())?.run)} />

<div class="fields">
  <Select
    label="Verification times"
    bind:value={source}
    options={[
      { value: 'paper', label: 'The paper’s Table 4' },
      { value: 'browser', label: 'This browser' },
      { value: 'file', label: 'A run from another device' },
    ]}
  />
</div>
{#if source === 'browser'}
  <div class="row">
    <Button small icon="clock" busy={measuring.running} onclick={measure}>Measure the paper’s 16 schemes now</Button>
    <p class="muted small">
      {#if measuring.result}
        Using the {counted(schemes.length, 'scheme')} just measured.
      {:else if saved}
        Using {counted(schemes.length, 'scheme')} from your benchmark of {day(saved)}.
      {:else}
        This browser has no times yet. Measure them here, or run a <a href="../bench/index.html#schemitt">
          benchmark
        </a>.
      {/if}
    </p>
  </div>
  <JobProgress job={measuring} verb="Measuring" />
{/if}
<div class="stack prose" hidden={source !== 'file'}>
  <FilePicker
    label="Exported run"
    hint="The file that “Export JSON” saves on the benchmark page."
    maxBytes={MAX_RUN_BYTES}
    onfile={open}
    onclear={() => (imported = undefined)}
  />
  {#if imported}
    <p class="muted small">
      Using {counted(schemes.length, 'scheme')} measured on {day(imported)}:
      <Untrusted text={environmentLine(imported.environment)} />.
    </p>
  {/if}
</div>
{#if libraries.length > 1}
  <p class="muted small prose">The times come from unlike code: <Untrusted text={libraries.join(', ')} />.</p>
{/if}
{#if unsteady.length}
  <Notice tone="warning">
    {unsteady.length} of these {schemes.length} times rest on very few runs or were disturbed by pauses. For steady figures,
    run a longer benchmark on an idle machine.
  </Notice>
{/if}
