<script lang="ts">
  import type { BlockNetwork } from '../../blocks/networks.ts'
  import NumberField from '../parts/NumberField.svelte'

  let { network = $bindable() }: { network: BlockNetwork } = $props()
</script>

<fieldset>
  <legend>{network.name}</legend>
  <div class="fields">
    <NumberField label="Block limit ({network.unit})" bind:value={network.blockLimit} />
    <NumberField label="Mean block interval (s)" decimal bind:value={network.blockSeconds} />
    <NumberField label="Arrivals per second" decimal bind:value={network.arrivalsPerSecond} />
    <NumberField label="Backlog at the start (intervals)" decimal bind:value={network.backlogIntervals} />
    <NumberField
      label="Mean transaction ({network.unit})"
      decimal={network.unit === 'bytes'}
      bind:value={network.meanWeight}
    />
    <NumberField label="Smallest transaction ({network.unit})" bind:value={network.leastWeight} />
    <NumberField label="Today’s signature and key (bytes)" bind:value={network.replacedBytes} />
    <NumberField label="Blocks per repetition" bind:value={network.blocksPerRepetition} />
    <NumberField
      label="Weight of a signature byte ({network.unit})"
      hint={network.unit === 'gas' ? 'EIP-7623’s floor is 40.' : 'SegWit’s discount makes it 0.25.'}
      decimal
      bind:value={network.weightPerByte}
    />
  </div>
</fieldset>
