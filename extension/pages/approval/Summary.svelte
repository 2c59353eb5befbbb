<!-- Who signs, where, and at what fee. It stays above the buttons while the rest scrolls. -->
<script lang="ts">
  import type { Preview, Signer } from '../../background/api/views.ts'
  import Money from '../ui/Money.svelte'
  import FeeAmount from '../ui/payment/FeeAmount.svelte'
  import { wayOf } from '../ui/payment/way.ts'
  import { OWNER_NAMES } from '../ui/protection.ts'
  import ProtectionBadge from '../ui/ProtectionBadge.svelte'
  import Untrusted from '../ui/Untrusted.svelte'

  let { signer, preview }: { signer: Signer; preview?: Preview } = $props()
  const way = $derived(preview ? wayOf(preview) : '')
</script>

<div class="row spread small">
  <div>
    <p>
      <strong><Untrusted text={signer.name} limit={24} /></strong> on
      <strong><Untrusted text={signer.network.name} limit={24} /></strong>
    </p>
    {#if signer.owner}<p class="muted">Your {OWNER_NAMES[signer.owner]} is asked next.</p>{/if}
    {#if preview?.fee}
      <p class="muted">
        Fee about <FeeAmount value={preview.fee.expected} /><Money value={preview.fee.expected} before=" · " />{way &&
          `, ${way}`}
      </p>
    {/if}
    {#if preview?.laterFee}
      <p class="muted">Later, by Express: about <FeeAmount value={preview.laterFee.expected} /></p>
    {/if}
  </div>
  {#if signer.choice}<ProtectionBadge protection={signer.choice.protection} />{/if}
</div>
