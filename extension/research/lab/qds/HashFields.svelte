<script lang="ts">
  import Select from '../../../pages/ui/Select.svelte'
  import { qdsHashes, type QdsHashName } from '../../qds/hashes.ts'
  import type { QdsParameters } from '../../qds/parameters.ts'
  import NumberField from '../parts/NumberField.svelte'

  let { parameters = $bindable() }: { parameters: QdsParameters } = $props()

  const options = (Object.keys(qdsHashes) as QdsHashName[]).map((value) => ({
    value,
    label: `${value} (${value === 'SHAKE256' ? 'WASM' : 'JavaScript'})`,
  }))
</script>

<NumberField label="Block digest δ_B (bytes)" bind:value={parameters.blockDigestBytes} />
<Select label="Message hash" bind:value={parameters.messageHash} {options} />
<Select label="Block hash" bind:value={parameters.blockHash} {options} />
