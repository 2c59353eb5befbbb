<!-- The two links of an Express operation: the device key's signature, and the one that registered that key. -->
<script lang="ts">
  import { size, type Hash, type Hex } from 'viem'
  import type { VerifiedOperation } from '../../../core/chain/verify/index.ts'
  import { LMS } from '../../../../wasm/schemes.ts'
  import Address from '../Address.svelte'
  import Button from '../Button.svelte'
  import CopyButton from '../CopyButton.svelte'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import { counted } from '../format.ts'
  import Untrusted from '../Untrusted.svelte'

  let { operation, onfollow }: { operation: VerifiedOperation; onfollow: (hash: Hash) => void } = $props()

  const { slot, leaf, registration } = $derived(operation.express!)
</script>

{#snippet signature(algorithm: string, bytes: Hex, label: string)}
  <Untrusted text={algorithm} limit={32} />, {counted(size(bytes), 'byte')}
  <CopyButton compact text={bytes} {label} />
{/snippet}

<h3>Two post-quantum signatures</h3>
<p class="muted small">
  In Express, a device key signs, and the account's own key has signed for that device key before. The owner signs both
  times too.
</p>
<Facts>
  <Fact label="The device key's, on this operation" stacked>
    {@render signature(LMS.name, operation.signatures.pq, "Copy the device key's signature")}
    <div class="muted small">Slot {slot}{leaf === null ? '' : `, leaf ${leaf}`}</div>
  </Fact>
  <Fact label="The account's, on the device key" stacked>
    {#if registration}
      {const { transactionHash, nonce, signatures } = $derived(registration)}
      {@render signature(operation.keys?.algorithm ?? 'Unknown', signatures.pq, "Copy the account's signature")}
      <div class="muted small">
        At nonce {nonce}, in <Address value={transactionHash} short copy="Copy the registering transaction's hash" />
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
