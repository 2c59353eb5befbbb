<!-- Where to send gas money from outside. -->
<script lang="ts">
  import type { FeeAddress } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import Qr from '../../ui/Qr.svelte'

  let { address, balance, label = 'Fee address' }: Omit<FeeAddress, 'label'> & { label?: string } = $props()
</script>

<Card title={visibleText(label, 40)}>
  {#snippet aside()}<ProtectionBadge protection={null} />{/snippet}
  <Qr text={address} label="QR code of the fee address" size={140} />
  <Address value={address} />
  <div class="row spread">
    <span>Holds <strong><Amount value={balance} short /></strong></span>
    <CopyButton text={address} label={label === 'Fee address' ? 'Copy fee address' : 'Copy address'} />
  </div>
  <p class="muted small">Only ECDSA protects what lies here. Keep no more on it than gas needs.</p>
</Card>
