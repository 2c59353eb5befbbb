<!-- Who signs, where, and at what fee. It stays above the buttons while the rest scrolls. -->
<script lang="ts">
  import type { Preview, Signer } from '../../background/api/views.ts'
  import FeeAmount from '../ui/payment/FeeAmount.svelte'
  import ProtectionBadge from '../ui/ProtectionBadge.svelte'
  import Untrusted from '../ui/Untrusted.svelte'

  let { signer, fee }: { signer: Signer; fee: Preview['fee'] } = $props()
</script>

<div class="row spread small">
  <div>
    <p>
      <strong><Untrusted text={signer.name} limit={24} /></strong> on
      <strong><Untrusted text={signer.network.name} limit={24} /></strong>
    </p>
    {#if fee}<p class="muted">Fee about <FeeAmount value={fee.expected} /></p>{/if}
  </div>
  {#if signer.choice}<ProtectionBadge protection={signer.choice.protection} />{/if}
</div>
