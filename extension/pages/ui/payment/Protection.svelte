<!-- The facts that say what guards a transaction. An operation of version 2 also names the two keys that sign it. -->
<script lang="ts">
  import type { OutsideOwner, Summary } from '../../../background/api/views.ts'
  import Badge from '../Badge.svelte'
  import Fact from '../Fact.svelte'
  import { algorithmsOf, OWNER_NAMES } from '../protection.ts'
  import ProtectionBadge from '../ProtectionBadge.svelte'

  interface Props extends Pick<Summary, 'choice' | 'signing'> {
    /** Adds why it is Full, which is worded for a review. */
    explained?: boolean
    owner?: OutsideOwner['kind']
  }

  let { choice, signing, explained, owner = signing?.owner }: Props = $props()
  const deviceKey = $derived(`${signing?.asSigned ? 'a' : 'this'} device's LMS key`)
</script>

<Fact label="Protection">
  {#if choice && !signing}<span class="small">{algorithmsOf(choice, owner)}</span>{/if}
  <ProtectionBadge protection={choice?.protection ?? null} />
</Fact>
{#if choice && signing}
  <Fact label="Signed with" stacked>
    <div class="row spread">
      <span>
        {owner ? `${signing.asSigned ? 'A' : 'Your'} ${OWNER_NAMES[owner]}` : 'ECDSA'} + {signing.express
          ? deviceKey
          : choice.algorithm}
      </span>
      <Badge tone={signing.express ? 'info' : 'neutral'}>{signing.express ? 'Express' : 'Full'}</Badge>
    </div>
    {#if explained && signing.why}<p class="muted small">{signing.why}</p>{/if}
  </Fact>
{/if}
