<!-- Stands in for every screen that leads money into the account, on a network where it could not leave again. -->
<script lang="ts">
  import type { Notice } from '../../../background/api/views.ts'
  import NoticeCard from '../../ui/payment/NoticeCard.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Remedies from '../parts/Remedies.svelte'
  import Stale from '../parts/Stale.svelte'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { notice }: { notice: Notice } = $props()
</script>

<Screen title="Do not receive here">
  <Stale />
  <NoticeCard {notice} blocks>
    {#snippet remedies({ code })}<Remedies {code} />{/snippet}
  </NoticeCard>
  <p class="muted">
    Your account could not send on what it receives on <Untrusted text={wallet.network.name} limit={64} />, so its
    address is not offered here.
  </p>
</Screen>
