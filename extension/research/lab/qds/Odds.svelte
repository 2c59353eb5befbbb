<script lang="ts">
  import Notice from '../../../pages/ui/Notice.svelte'
  import { disagreesBelow, figure3Plan, type AttackOdds } from '../../qds/monte-carlo.ts'
  import { guessProbability, repudiationProbability } from '../../qds/security.ts'
  import Chart from '../../ui/Chart.svelte'
  import type { Series } from '../../ui/chart.ts'
  import DataTable from '../../ui/DataTable.svelte'
  import ExportButtons from '../../ui/ExportButtons.svelte'
  import type { Column } from '../../ui/table.ts'
  import Experiment from '../parts/Experiment.svelte'
  import { formatChance } from '../parts/format.ts'
  import NumberField from '../parts/NumberField.svelte'
  import { Run } from '../parts/run.svelte.ts'

  let plan = $state(structuredClone(figure3Plan))
  const run = new Run('simulateAttacks')

  // The formulas are drawn at once. A plan that has given a row is known to be possible.
  const drawn = $derived(run.rows.length ? run.input! : figure3Plan)
  const forgeries = $derived(run.rows.filter((row) => row.attack === 'forgery'))
  const repudiations = $derived(run.rows.filter((row) => row.attack === 'repudiation'))
  const agreeing = $derived(run.rows.filter(({ pValue }) => pValue >= disagreesBelow).length)

  const rate = ({ successes, trials }: AttackOdds) => successes / trials
  const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1)

  /** A logarithmic axis has no place for zero. */
  function curves(name: string, index: number, formula: number[][], played: number[][]): Series[] {
    const points = (pairs: number[][]) => pairs.filter(([, y]) => y! > 0).map(([x, y]) => ({ x: x!, y: y! }))
    return [
      { label: `${name}formula`, points: points(formula), colorOf: index },
      { label: `${name}played`, points: points(played), colorOf: name ? index : 1, markersOnly: true },
    ].filter(({ points }) => points.length > 0)
  }

  const forgerySeries = $derived(
    curves(
      '',
      0,
      upTo(Math.max(32, ...drawn.keyBits) / 2).map((half) => [2 * half, guessProbability(2 * half)]),
      forgeries.map((row) => [row.keyBits, rate(row)]),
    ),
  )
  const repudiationSeries = $derived(
    drawn.blocks.flatMap((n, index) =>
      curves(
        `n = ${n}, `,
        index,
        upTo(Math.min(n, Math.max(8, drawn.mostErrors))).map((e) => [e, repudiationProbability(n, e, drawn)]),
        repudiations.filter(({ blocks }) => blocks === n).map((row) => [row.errors, rate(row)]),
      ),
    ),
  )

  const columns: Column<AttackOdds>[] = [
    { label: 'Attack', value: (row) => (row.attack === 'forgery' ? 'Forgery' : 'Repudiation') },
    { label: 'Key bits', value: (row) => ('keyBits' in row ? row.keyBits : undefined) },
    { label: 'n', value: (row) => ('blocks' in row ? row.blocks : undefined) },
    { label: 'e', value: (row) => ('errors' in row ? row.errors : undefined) },
    { label: 'Formula', value: (row) => row.formula, text: (row) => formatChance(row.formula) },
    { label: 'Played', value: rate, text: (row) => formatChance(rate(row)) },
    { label: 'Successes', value: (row) => row.successes },
    { label: 'Trials', value: (row) => row.trials },
    { label: 'p-value', value: (row) => row.pValue, text: (row) => row.pValue.toFixed(3) },
    { label: 'Agrees', value: (row) => (row.pValue >= disagreesBelow ? 'Yes' : 'No') },
  ]
</script>

<Experiment
  title="The odds of forgery and repudiation (Figure 3)"
  action="Play the attacks"
  job={run}
  inputs={plan}
  onrun={() => run.start(plan)}
  onreset={() => (plan = structuredClone(figure3Plan))}
>
  {#snippet about()}
    The lines are the paper’s formulas. The markers come from playing each attack against the real protocol, with new
    keys every time. Equation 2 holds only if Bob tolerates no wrong block and Charlie rejects from e on. Let Bob
    tolerate some, and the lines follow the general formula.
  {/snippet}
  {#snippet settings()}
    <fieldset>
      <legend>Bob’s forgery</legend>
      <div class="fields">
        <NumberField
          label="Key lengths (bits)"
          hint="Only tiny keys are ever guessed."
          list
          bind:value={plan.keyBits}
        />
        <NumberField label="Forgery trials per point" bind:value={plan.forgeryTrials} />
      </div>
    </fieldset>
    <fieldset>
      <legend>Alice’s repudiation</legend>
      <div class="fields">
        <NumberField label="Blocks per key n" list bind:value={plan.blocks} />
        <NumberField label="Spoiled blocks e, from 1 to" bind:value={plan.mostErrors} />
        <NumberField label="Wrong blocks that Bob tolerates" bind:value={plan.bobTolerates} />
        <NumberField label="Repudiation trials per point" bind:value={plan.repudiationTrials} />
      </div>
    </fieldset>
    <div class="fields"><NumberField label="Seed" bind:value={plan.seed} /></div>
  {/snippet}
  {#if run.status === 'done'}
    <Notice tone={agreeing === run.rows.length ? 'success' : 'warning'}>
      {agreeing} of {run.rows.length} points agree with their formula, by an exact binomial test at the
      {formatChance(disagreesBelow)} level.
    </Notice>
  {/if}
  <div class="pair">
    <Chart
      title="Bob guesses what he lacks of Charlie’s key"
      description="The chance halves with every two bits of key."
      kind="line"
      x={{ label: 'Key length l_k (bits)' }}
      y={{ label: 'Chance of success', log: true, max: 1 }}
      series={forgerySeries}
    />
    <Chart
      title="Alice spoils e blocks, and Bob still accepts"
      description="The chance falls with every further block, for each n."
      kind="line"
      x={{ label: 'Spoiled blocks e' }}
      y={{ label: 'Chance of success', log: true, max: 1 }}
      series={repudiationSeries}
    />
  </div>
  <p class="muted small">
    The left line goes on to {formatChance(guessProbability(256))} at 256 bits, and {formatChance(
      guessProbability(2048),
    )} at 256 bytes. A point with no success has no marker.
  </p>
  {#if run.rows.length}
    <DataTable caption="Formula against play" {columns} rows={run.rows} />
    <ExportButtons
      name="twofold-qds-odds"
      {columns}
      rows={run.rows}
      complete={run.status === 'done'}
      json={() => run.record('simulateAttacks')}
    />
  {/if}
</Experiment>
