<script lang="ts">
  import { DEFAULT_CHOICE, type KeyChoice } from '../../../core/protocol/choice.ts'
  import { KEY_ORIGINS, weakeningWarning } from '../../../core/protocol/strength.ts'
  import Address from '../../ui/Address.svelte'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { algorithmsOf, OWNER_NAMES } from '../../ui/protection.ts'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import ChoicePicker from '../parts/ChoicePicker.svelte'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const present = $derived(wallet.overview?.choice)
  const owner = $derived(wallet.overview?.owner)
  const newer = $derived(wallet.overview?.newerKeys)
  /** `picked` is null until the user touches the choice, so that the suggestion follows an overview that comes late. */
  const fields = draft({ picked: null as KeyChoice | null, moveGas: true, reuse: false })
  const suggested = $derived(newer?.choice ?? (present?.protection === 'enforced' ? present : DEFAULT_CHOICE))
  const reused = $derived(fields.reuse && newer?.reusable ? newer : undefined)
  const choice = $derived(reused?.choice ?? fields.picked ?? suggested)
  const weaker = $derived(present && weakeningWarning(present, choice))

  function review() {
    const { moveGas } = fields
    return go('review', { intent: { kind: 'rotate', choice: $state.snapshot(choice), moveGas, reuse: reused?.hash } })
  }
</script>

<Screen title="Rotate keys" action="Review" onsubmit={review}>
  <p class="muted">
    The account keeps its address and gets new keys, on <Untrusted text={wallet.network.name} /> only. On other networks the
    earlier keys still rule.
  </p>
  {#if owner && !reused}
    <Notice>
      Your {OWNER_NAMES[owner]} stays the owner, and signs this change. The post-quantum key and the fee address are new.
      {#snippet actions()}<Button small onclick={() => go('changeOwner')}>Change the owner</Button>{/snippet}
    </Notice>
  {/if}
  <Notice tone="warning">
    New keys from the same phrase do not help if the phrase leaked. Then make a wallet with a new phrase, and send
    everything there.
  </Notice>
  {#if newer?.reusable}
    <Checkbox bind:checked={fields.reuse}>
      Take the keys of the other network
      <div class="muted small">Both networks then share one fee address. Not if those keys may have leaked.</div>
    </Checkbox>
  {/if}
  {#if reused}
    <Card>
      <Facts>
        <Fact label="Keys">
          <ProtectionBadge protection={choice.protection} />
          {algorithmsOf(choice, reused.owner)}
        </Fact>
        <Fact label="Origin" stacked>{KEY_ORIGINS[reused.origin]}</Fact>
        <Fact label="Fee address" stacked><Address value={reused.feeAddress} /></Fact>
      </Facts>
    </Card>
  {:else}
    <ChoicePicker
      version={wallet.account.version}
      inUse
      phrase={wallet.account.phrase}
      bind:value={() => choice, (picked) => (fields.picked = picked)}
    />
  {/if}
  <Checkbox bind:checked={fields.moveGas}>
    Move the gas money along
    <div class="muted small">
      New keys bring a new fee address. This sends it the {wallet.coin} and the added tokens of the old one.
    </div>
  </Checkbox>
  {#snippet beforeAction()}
    {#if weaker}<Notice tone="danger">{weaker}</Notice>{/if}
  {/snippet}
</Screen>
