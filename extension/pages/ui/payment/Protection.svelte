<!-- The facts that say what guards a transaction. An operation of version 2 also names the two keys that sign it. -->
<script lang="ts">
  import type { Summary } from '../../../background/api/views.ts'
  import Badge from '../Badge.svelte'
  import Fact from '../Fact.svelte'
  import { algorithmsOf } from '../protection.ts'
  import ProtectionBadge from '../ProtectionBadge.svelte'

  /** `explained` adds why it is Full, which is worded for a review. */
  let { choice, signing, explained }: Pick<Summary, 'choice' | 'signing'> & { explained?: boolean } = $props()
  const deviceKey = $derived(`${signing?.asSigned ? 'a' : 'this'} device's LMS key`)
</script>

<Fact label="Protection">
  {#if choice && !signing}<span class="small">{algorithmsOf(choice)}</span>{/if}
  <ProtectionBadge protection={choice?.protection ?? null} />
</Fact>
{#if choice && signing}
  <Fact label="Signed with" stacked>
    <div class="row spread">
      <span>ECDSA + {signing.express ? deviceKey : choice.algorithm}</span>
      <Badge tone={signing.express ? 'info' : 'neutral'}>{signing.express ? 'Express' : 'Full'}</Badge>
    </div>
    {#if explained && signing.why}<p class="muted small">{signing.why}</p>{/if}
  </Fact>
{/if}
