<script lang="ts">
  import Select from '../../../pages/ui/Select.svelte'
  import type { BlockScheme, BlockSpace } from '../../blocks/simulate.ts'
  import { schemesFromPaper, table5Plan } from '../../blocks/sources.ts'
  import Experiment from '../parts/Experiment.svelte'
  import NumberField from '../parts/NumberField.svelte'
  import { Run } from '../parts/run.svelte.ts'
  import NetworkFields from './NetworkFields.svelte'
  import Throughput from './Throughput.svelte'
  import TimeSource from './TimeSource.svelte'
  import Verification from './Verification.svelte'

  let plan = $state(table5Plan())
  let schemes = $state.raw<BlockScheme[]>(schemesFromPaper())
  let space = $state<BlockSpace>('signature-and-key')
  const verification = new Run('simulateBlocks')
  const throughput = new Run('simulateBlocks')
</script>

<Experiment
  title="Time to verify a block (Table 5)"
  action="Simulate the blocks"
  job={verification}
  inputs={[plan, schemes]}
  onrun={() => verification.start({ ...plan, schemes })}
  onreset={() => (plan = table5Plan())}
>
  {#snippet about()}
    Transactions arrive, fill blocks by size or gas, and a node verifies them with times drawn from a benchmark. The
    paper gives no simulator settings, so the defaults are a calibration: they give the 1,730 and 130.5 transactions a
    block that its figures imply.
  {/snippet}
  {#snippet choices()}<TimeSource onchange={(chosen) => (schemes = chosen)} />{/snippet}
  {#snippet settings()}
    <div class="fields">
      <NumberField label="Repetitions" bind:value={plan.repetitions} />
      <NumberField label="Seed" bind:value={plan.seed} />
    </div>
    {#each plan.networks as { name }, index (name)}<NetworkFields bind:network={plan.networks[index]!} />{/each}
  {/snippet}
  <!-- Rows come in bursts, and each would draw the charts anew. -->
  {#if verification.rows.length && !verification.running}<Verification run={verification} />{/if}
</Experiment>

<Experiment
  title="Past the paper: signatures take up space"
  action="Simulate the throughput"
  job={throughput}
  inputs={[plan, schemes, space]}
  onrun={() => throughput.start({ ...plan, schemes, space })}
>
  {#snippet about()}
    The paper gives every scheme the same blocks. Here each scheme’s bytes replace today’s signature, so fewer
    transactions fit. On Ethereum they cost calldata gas only, as if the protocol verified them for free. The times and
    settings are those above.
  {/snippet}
  {#snippet choices()}
    <div class="fields">
      <Select
        label="Each transaction carries"
        bind:value={space}
        options={[
          { value: 'signature-and-key', label: 'Its signature and public key' },
          { value: 'signature', label: 'Its signature only' },
        ]}
      />
    </div>
  {/snippet}
  {#if throughput.rows.length && !throughput.running}<Throughput run={throughput} />{/if}
</Experiment>
