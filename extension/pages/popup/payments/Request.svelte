<!-- One request for payment: its link while something is due, and what has come for it. -->
<script lang="ts">
  import { formatPaymentUri, formatTokenLink } from '../../../core/input/payment-uri.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Badge from '../../ui/Badge.svelte'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import { counted, dateAndTime } from '../../ui/format.ts'
  import Money from '../../ui/Money.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Qr from '../../ui/Qr.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { REQUEST_STATES, RequestWatch } from './requests.svelte.ts'

  let { id }: ScreenProps['request'] = $props()

  const form = new Form()
  const watch = new RequestWatch()
  const request = $derived(watch.all?.requests.find((it) => it.id === id))
  // A rise of the balance without a record may be the user's own deposit, so the link stays.
  const recorded = $derived((request?.payments ?? []).reduce((sum, it) => (it.record ? sum + it.amount : sum), 0n))
  const due = $derived(request ? request.amount - (request.state === 'probably' ? recorded : request.received) : 0n)
  const unit = $derived({ decimals: request?.token?.decimals, symbol: request?.token?.symbol })
  /** After a part has come, it asks for the rest. */
  const link = $derived.by(() => {
    const place = { to: wallet.account.address!, chainId: wallet.network.chainId }
    const token = request?.token?.address
    return token ? formatTokenLink({ ...place, token, amount: due }) : formatPaymentUri({ ...place, value: due })
  })

  async function remove() {
    await ask('requests.remove', { id })
    back()
  }
</script>

<Screen title="Request" {form}>
  {#snippet aside()}
    {#if request}<Button variant="ghost" small onclick={() => form.run(remove)}>Remove</Button>{/if}
  {/snippet}
  {#if watch.error}
    <Notice tone="warning" title="A payment may be missing"><Untrusted text={watch.error} /></Notice>
  {/if}
  {#if request}
    {const { amount, token, label, state, payments, confirmations } = $derived(request)}
    <Card>
      <div class="head">
        <p class="muted">
          {#if label}<Untrusted text={label} limit={64} /> ·{/if}
          <Untrusted text={wallet.network.name} />
        </p>
        <p class="sum"><Amount value={amount} {...unit} /></p>
        <p class="muted"><Money value={amount} token={token?.address} /></p>
        <p role="status"><Badge tone={REQUEST_STATES[state].tone}>{REQUEST_STATES[state].label}</Badge></p>
        {#if due > 0n && due < amount}<p><Amount value={due} {...unit} /> is still due.</p>{/if}
        {#if confirmations && confirmations < 100}<p class="muted small">
            {counted(confirmations, 'confirmation')}
          </p>{/if}
      </div>
      {#if due > 0n}
        <Qr text={link} label="QR code of the payment link" />
        <div class="row middle">
          <CopyButton text={link} label="Copy payment link" />
          <CopyButton text={wallet.account.address!} label="Copy address" />
        </div>
      {/if}
    </Card>
    {#if watch.all?.isReading}<Spinner label="Reading the chain…" />{/if}
    {#each payments as { amount, record, isGuess }, i (i)}
      <Card>
        <div class="row spread">
          <strong>+<Amount value={amount} {...unit} /></strong>
          {#if record}<span class="muted small">{dateAndTime(record.time * 1000)}</span>{/if}
        </div>
        {#if record?.from}<p class="small"><span class="muted">From</span> <Address value={record.from} /></p>{/if}
        {#if !record}<p class="muted small">
            Your balance rose by this much. The node has no record of who sent it.
          </p>{/if}
        {#if isGuess}<p class="muted small">Another request was open too, so this may be meant for that one.</p>{/if}
      </Card>
    {/each}
  {:else if watch.all}
    <Notice>This account has no such request on this network.</Notice>
  {/if}
</Screen>

<style>
  .head {
    display: grid;
    justify-items: center;
    gap: 3px;
    text-align: center;
  }
  .head p:empty {
    display: none;
  }
  .sum {
    font-size: 1.5rem;
    font-weight: 650;
  }
  .middle {
    justify-content: center;
  }
</style>
