<!-- The two links of an Express operation: the device key's signature, and the one that registered that key. -->
<script lang="ts">
  import { size, type Hash, type Hex } from 'viem'
  import { LMS } from '../../../../wasm/schemes.ts'
  import type { VerifiedOperation } from '../../../core/chain/verify/index.ts'
  import { deviceName } from '../../../core/chain/verify/purpose.ts'
  import Address from '../Address.svelte'
  import Button from '../Button.svelte'
  import CopyButton from '../CopyButton.svelte'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import { counted } from '../format.ts'
  import Untrusted from '../Untrusted.svelte'

  interface Props {
    operation: VerifiedOperation
    /** False for an evidence file. */
    executed: boolean
    onfollow: (hash: Hash) => void
  }

  let { operation, executed, onfollow }: Props = $props()

  const { slot, leaf, registration } = $derived(operation.express!)
</script>

{#snippet signature(algorithm: string, bytes: Hex, label: string)}
  <Untrusted text={algorithm} limit={32} />, {counted(size(bytes), 'byte')}
  <CopyButton compact text={bytes} {label} />
{/snippet}

<h3>Two post-quantum signatures</h3>
<p class="muted small">
  A device key signs an Express operation. The account's own key registered it earlier. Both have the owner's signature
  too.
</p>
<Facts>
  <Fact label="This operation, by the device key" stacked>
    {@render signature(LMS.name, operation.signatures.pq, "Copy the device key's signature")}
    <div class="muted small">Key of {deviceName(slot)}{leaf === null ? '' : `, leaf ${leaf}`}</div>
  </Fact>
  <Fact label="Its registration, by the account's key" stacked>
    {#if registration}
      {const { transactionHash, nonce, signatures } = $derived(registration)}
      {@render signature(operation.keys?.algorithm ?? 'Unknown', signatures.pq, "Copy the account's signature")}
      <div class="muted small">
        At nonce {nonce}, in <Address value={transactionHash} short copy="Copy the registering transaction's hash" />
        {#if !executed}(the hash is the file's word, and is not checked){/if}
      </div>
      <div class="follow">
        <Button small icon="search" onclick={() => onfollow(transactionHash)}>Verify the registration</Button>
      </div>
    {:else}
      Not found
    {/if}
  </Fact>
</Facts>

<style>
  .follow {
    margin-top: 6px;
  }
</style>
