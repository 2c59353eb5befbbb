<script lang="ts">
  import { DEFAULT_CHOICE } from '../../protocol/choice.ts'
  import Checkbox from '../../ui/Checkbox.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import ChoicePicker from '../parts/ChoicePicker.svelte'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const current = wallet.overview?.choice
  const fields = draft({ choice: current?.protection === 'enforced' ? current : DEFAULT_CHOICE, moveGas: true })
  const weaker = $derived(wallet.overview?.choice?.protection === 'enforced' && fields.choice.protection !== 'enforced')
</script>

<Screen
  title="Rotate keys"
  action="Review"
  onsubmit={() => go('review', { intent: { kind: 'rotate', ...$state.snapshot(fields) } })}
>
  <p class="muted">
    The account keeps its address and gets new keys, on <Untrusted text={wallet.network.name} /> only. On other networks the
    earlier keys still rule.
  </p>
  <Notice tone="warning">
    New keys from the same phrase do not help if the phrase leaked. Then make a wallet with a new phrase, and send
    everything there.
  </Notice>
  <ChoicePicker linked={!wallet.account.fromPhrase} bind:value={fields.choice} />
  {#if weaker}<Notice tone="danger">This gives up Enforced: the ECDSA key alone could then move the funds.</Notice>{/if}
  <Checkbox bind:checked={fields.moveGas}>
    Move the gas money along
    <div class="muted small">New keys bring a new fee address. This sends it the {wallet.coin} of the old one.</div>
  </Checkbox>
</Screen>
