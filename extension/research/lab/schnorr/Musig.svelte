<script lang="ts">
  import { defaultMusigPlan, type MusigComparison } from '../../schnorr/compare.ts'
  import Chart from '../../ui/Chart.svelte'
  import DataTable from '../../ui/DataTable.svelte'
  import ExportButtons from '../../ui/ExportButtons.svelte'
  import type { Column } from '../../ui/table.ts'
  import Experiment from '../parts/Experiment.svelte'
  import NumberField from '../parts/NumberField.svelte'
  import { Run } from '../parts/run.svelte.ts'
  import Session from './Session.svelte'

  let plan = $state(structuredClone(defaultMusigPlan))
  const run = new Run('compareMusig')

  const line = (label: string, y: (row: MusigComparison) => number) => ({
    label,
    points: run.rows.map((row) => ({ x: row.signers, y: y(row) })),
  })

  const columns: Column<MusigComparison>[] = [
    { label: 'Signers', value: (row) => row.signers },
    { label: 'MuSig2 (bytes)', value: (row) => row.musig.signatureBytes },
    { label: 'Separate (bytes)', value: (row) => row.separate.signatureBytes },
    { label: 'Verify MuSig2 (ms)', value: (row) => row.musig.verify.median },
    { label: 'Verify separate (ms)', value: (row) => row.separate.verify.median },
    { label: 'Aggregate the keys (ms)', value: (row) => row.aggregateKeys.median },
  ]
</script>

<Experiment
  title="One signature against n"
  action="Compare"
  job={run}
  inputs={plan}
  onrun={() => run.start(plan)}
  onreset={() => (plan = structuredClone(defaultMusigPlan))}
>
  {#snippet about()}
    With MuSig2 (BIP-327), n signers make one ordinary Schnorr signature of 64 bytes. The same code verifies it and the
    n separate ones. The paper’s timings of ECDSA, Ed25519 and Schnorr are on the
    <a href="../bench/index.html#khrypko">benchmark page</a>; they come from three unlike libraries, so no ranking of
    the schemes follows from them.
  {/snippet}
  {#snippet settings()}
    <div class="fields">
      <NumberField label="Numbers of signers" list bind:value={plan.signers} />
      <NumberField label="Runs per point" bind:value={plan.runs} />
    </div>
  {/snippet}
  {#if run.result}
    <div class="pair">
      <Chart
        title="Size"
        description="The bytes of one MuSig2 signature and of separate signatures, against the number of signers."
        kind="line"
        x={{ label: 'Signers' }}
        y={{ label: 'Signatures (bytes)', min: 0 }}
        series={[
          line('MuSig2', (row) => row.musig.signatureBytes),
          line('Separate', (row) => row.separate.signatureBytes),
        ]}
      />
      <Chart
        title="Verification time"
        description="Median times against the number of signers."
        kind="line"
        x={{ label: 'Signers' }}
        y={{ label: 'Time (ms)', min: 0 }}
        series={[
          line('MuSig2', (row) => row.musig.verify.median),
          line('Separate', (row) => row.separate.verify.median),
          {
            ...line('MuSig2, aggregating the keys first', (row) => row.musig.verify.median + row.aggregateKeys.median),
            dashed: true,
          },
        ]}
      />
    </div>
    <p class="muted small prose">
      A chain sees only the joint key. A verifier who is given the n keys must aggregate them first, once per group.
    </p>
    <DataTable
      caption="Sizes and median times, in JavaScript (@scure/btc-signer, @noble/curves)"
      {columns}
      rows={run.rows}
    />
    <ExportButtons
      name="twofold-musig2"
      {columns}
      rows={run.rows}
      complete={run.status === 'done'}
      json={() => run.record('compareMusig')}
    />
  {/if}
</Experiment>

<Session />
