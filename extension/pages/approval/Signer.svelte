<!-- The account and the network that a request is tied to, and what guards it. -->
<script lang="ts">
  import type { Signer } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import Card from '../ui/Card.svelte'
  import Fact from '../ui/Fact.svelte'
  import Facts from '../ui/Facts.svelte'
  import { algorithmsOf, PROTECTIONS } from '../ui/protection.ts'
  import ProtectionBadge from '../ui/ProtectionBadge.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import NetworkFact from './NetworkFact.svelte'

  let { signer }: { signer: Signer } = $props()
  const { choice } = $derived(signer)
</script>

<Card>
  <Facts>
    <Fact label="Account" stacked>
      <div><Untrusted text={signer.name} limit={64} /></div>
      <Address value={signer.address} />
    </Fact>
    <NetworkFact network={signer.network} />
    {#if choice}
      <Fact label="Protection">
        <span class="small">{algorithmsOf(choice)}</span>
        <ProtectionBadge protection={choice.protection} />
      </Fact>
    {/if}
  </Facts>
  {#if choice}<p class="muted small">{PROTECTIONS[choice.protection].meaning}</p>{/if}
</Card>
