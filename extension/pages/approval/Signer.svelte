<!-- The account and the network that a request is tied to, and what guards it. -->
<script lang="ts">
  import type { Signer, Summary } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import Card from '../ui/Card.svelte'
  import Fact from '../ui/Fact.svelte'
  import Facts from '../ui/Facts.svelte'
  import Protection from '../ui/payment/Protection.svelte'
  import { PROTECTIONS } from '../ui/protection.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import NetworkFact from './NetworkFact.svelte'

  let { signer, signing }: { signer: Signer; signing?: Summary['signing'] } = $props()
  const { choice } = $derived(signer)
</script>

<Card>
  <Facts>
    <Fact label="Account" stacked>
      <div><Untrusted text={signer.name} limit={64} /></div>
      <Address value={signer.address} />
    </Fact>
    <NetworkFact network={signer.network} />
    {#if choice}<Protection {choice} {signing} owner={signer.owner} explained />{/if}
  </Facts>
  {#if choice}<p class="muted small">{PROTECTIONS[choice.protection].meaning}</p>{/if}
</Card>
