<script lang="ts">
  import type { NetworkName } from '../../background/api/views.ts'
  import Fact from '../ui/Fact.svelte'
  import Untrusted from '../ui/Untrusted.svelte'

  let { label = 'Network', network }: { label?: string; network: NetworkName } = $props()
</script>

<Fact {label}><Untrusted text={network.name} limit={64} /> (chain {network.chainId})</Fact>
