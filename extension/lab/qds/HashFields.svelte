<script lang="ts">
  import { qdsHashes, type QdsHashName } from '../../research/qds/hashes.ts'
  import type { QdsParameters } from '../../research/qds/parameters.ts'
  import Select from '../../ui/Select.svelte'
  import NumberField from '../NumberField.svelte'

  let { parameters = $bindable() }: { parameters: QdsParameters } = $props()

  const options = (Object.keys(qdsHashes) as QdsHashName[]).map((value) => ({
    value,
    label: `${value} (${value === 'SHAKE256' ? 'WASM' : 'JavaScript'})`,
  }))
</script>

<NumberField label="Block digest δ_B (bytes)" bind:value={parameters.blockDigestBytes} />
<Select label="Message hash" bind:value={parameters.messageHash} {options} />
<Select label="Block hash" bind:value={parameters.blockHash} {options} />
