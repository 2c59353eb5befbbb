<!-- The device keys of a version 2 account on this network, and the switch that does without them. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import type { DeviceChange, DevicesView } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Badge from '../../ui/Badge.svelte'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import { dateAndTime, errorText, grouped } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const { id: accountId, name } = wallet.account
  const form = new Form()
  let view = $state.raw<DevicesView>()
  let problem = $state('')
  let alwaysFull = $derived(view?.alwaysFull ?? false)
  let reads = 0

  async function read() {
    const turn = ++reads
    const answer = await ask('devices.list', { accountId }).catch(errorText)
    if (turn !== reads) return
    problem = typeof answer === 'string' ? answer : ''
    if (typeof answer !== 'string') view = answer
  }

  // Any operation of the account may have changed its devices.
  const nonce = $derived(wallet.overview?.nonce)
  $effect(() => {
    void nonce
    void untrack(read)
  })

  const review = (change: DeviceChange) => go('review', { intent: { kind: 'devices', change } })

  async function flip() {
    const wanted = alwaysFull
    await form.run(async () => {
      await ask('devices.setAlwaysFull', { accountId, alwaysFull: wanted })
      reads++ // An answer that is on its way has the old value.
      view = { ...view!, alwaysFull: wanted }
      if (wanted !== view.closed) await review({ kind: wanted ? 'close' : 'open' })
    })
    alwaysFull = view!.alwaysFull
  }
</script>

<Screen title="Devices" {form}>
  <p class="muted">
    A device's first payment is Full, and registers a key of its own. Its later ones are Express, and cost far less.
  </p>
  {#if problem}
    <Notice tone="danger">
      <Untrusted text={problem} />
      {#snippet actions()}<Button small onclick={read}>Try again</Button>{/snippet}
    </Notice>
  {:else if !view}
    <Spinner label="Reading the chain…" />
  {/if}
  {#if view}
    <p class="label muted">
      <Untrusted text={name} limit={24} /> on <Untrusted text={wallet.network.name} limit={24} />
    </p>
    {#each view.devices as { slot, own, registeredAt, left } (slot)}
      <Card>
        <div class="row spread">
          <div class="row">
            <h2>Device {slot + 1}</h2>
            {#if own}<Badge tone="info">This device</Badge>{/if}
          </div>
          <Button
            small
            variant="danger"
            aria-label="Revoke device {slot + 1}"
            onclick={() => review({ kind: 'revoke', slot })}
          >
            Revoke
          </Button>
        </div>
        <Facts>
          <Fact label="Registered">{dateAndTime(registeredAt)}</Fact>
          <Fact label="Signatures left">{grouped(BigInt(left))}</Fact>
        </Facts>
      </Card>
    {/each}
    {#if view.closed && view.alwaysFull}
      <Notice>Express is off. The account takes no device key on this network.</Notice>
    {:else if view.closed}
      <Notice tone="warning">
        The account still refuses device keys on this network, so every payment is Full.
        {#snippet actions()}<Button small onclick={() => review({ kind: 'open' })}>Turn Express on</Button>{/snippet}
      </Notice>
    {:else if view.alwaysFull}
      <Notice tone="warning">
        This wallet signs every payment Full, but the account still takes device keys on this network.
        {#snippet actions()}<Button small onclick={() => review({ kind: 'close' })}>Turn Express off</Button>{/snippet}
      </Notice>
    {:else if !view.devices.some(({ own }) => own)}
      <Notice>This device is not registered. Its next payment does that.</Notice>
    {/if}
    <Checkbox role="switch" bind:checked={alwaysFull} onchange={flip}>
      Always sign with ML-DSA
      <div class="muted small">
        Every payment of this account is then Full. Its next payment on each network also revokes every device there.
      </div>
    </Checkbox>
  {/if}
</Screen>
