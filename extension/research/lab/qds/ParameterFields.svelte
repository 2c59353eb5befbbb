<script lang="ts">
  import type { QdsParameters } from '../../qds/parameters.ts'
  import NumberField from '../parts/NumberField.svelte'
  import HashFields from './HashFields.svelte'

  let { parameters = $bindable() }: { parameters: QdsParameters } = $props()

  const workingKey = $derived(parameters.expandedKeyBytes === undefined ? 'keyBytes' : 'expandedKeyBytes')
</script>

<div class="fields">
  <NumberField label="Key length l_k (bytes)" bind:value={parameters.keyBytes} />
  <NumberField
    label="XOF expansion δ_k (bytes)"
    ifEmpty="None"
    hint="Stretches each key with SHAKE256."
    bind:value={parameters.expandedKeyBytes}
  />
  <NumberField
    label="Message digest δ_m (bytes)"
    hint="Always twice the key’s length."
    bind:value={() => 2 * parameters[workingKey]!, (bytes) => (parameters[workingKey] = bytes / 2)}
  />
  <NumberField label="Blocks per key n" bind:value={parameters.blocks} />
  <HashFields bind:parameters />
</div>
<div class="fields">
  <NumberField
    label="Wrong blocks that Bob tolerates"
    hint="Equation 2 needs 0."
    bind:value={parameters.bobTolerates}
  />
  <NumberField
    label="Wrong blocks that Charlie tolerates"
    hint="Equation 2 needs e − 1."
    bind:value={parameters.charlieTolerates}
  />
</div>
