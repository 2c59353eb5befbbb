<!-- Where to send gas money from outside. -->
<script lang="ts">
  import type { Overview } from '../../background/views/wallet.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import Qr from './Qr.svelte'

  let { overview }: { overview: Overview } = $props()
</script>

<Card title="Fee address">
  {#snippet aside()}<ProtectionBadge protection={null} />{/snippet}
  <Qr text={overview.feeAddress} label="QR code of the fee address" size={140} />
  <Address value={overview.feeAddress} />
  <div class="row spread">
    <span>Holds <strong><Amount value={overview.feeBalance} short /></strong></span>
    <CopyButton text={overview.feeAddress} label="Copy fee address" />
  </div>
  <p class="muted small">Only ECDSA protects what lies here. Keep no more on it than gas needs.</p>
</Card>
