<!-- The one step before every payment. Nothing is signed until Confirm. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte'
  import type { Address } from 'viem'
  import type { FeeChoice, Preview } from '../../../background/api/views.ts'
  import { toJson } from '../../../core/base/json.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Money from '../../ui/Money.svelte'
  import Notice from '../../ui/Notice.svelte'
  import FeeAmount from '../../ui/payment/FeeAmount.svelte'
  import HighFeeBox from '../../ui/payment/HighFeeBox.svelte'
  import PreviewDetails from '../../ui/payment/PreviewDetails.svelte'
  import { hasHighFee } from '../../ui/payment/repayment.ts'
  import Spinner from '../../ui/Spinner.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import Remedies from '../parts/Remedies.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go, goAfter } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import PayerSelect from './PayerSelect.svelte'

  let { intent }: ScreenProps['review'] = $props()

  const MENDABLE = ['fee', 'balance', 'contracts', 'backup']
  const RECHECK_MS = 10_000

  const form = new Form()
  const reading = new Task()
  const nameOf = knownNames()
  const fields = draft({
    scope: wallet.scope,
    payer: undefined as Address | 'export' | undefined,
    /** Null while a custom fee is being typed. */
    speed: 'normal' as FeeChoice | null,
    /** Once Confirm has gone out, only this same preview may be confirmed: a new one could pay again. */
    confirmed: null as Preview | null,
  })
  /** Another window has switched the account or the network since the form was filled in. */
  const moved = fields.scope !== wallet.scope
  let preview = $state.raw(fields.confirmed)
  let mayChoosePayer = $state(fields.payer !== undefined)
  let choosing = $state(fields.payer !== undefined)
  let accepted = $state(fields.confirmed?.id ?? null)
  /** Whether the review on the screen is the one for what the user has chosen. */
  const isCurrent = $derived(!reading.busy && fields.speed !== null)
  const acceptHighFee = $derived(accepted === preview?.id)

  async function read() {
    const { payer } = fields
    const chosen = toJson([payer, fields.speed])
    // Whoever submits an export chooses its fee.
    const speed = payer === 'export' ? undefined : $state.snapshot(fields.speed)
    if (speed === null) return
    form.error = ''
    await reading.run(async () => {
      preview = await ask('outbox.preview', { accountId: wallet.account.id, intent, payer, speed })
      mayChoosePayer ||= preview.anyoneMaySubmit
    })
    if (reading.error) preview = null
    if (chosen !== toJson([fields.payer, fields.speed])) await read()
    // A failed review takes the fields of a half-typed fee with it.
    if (!preview?.offer) fields.speed ??= 'normal'
  }

  function choose(choice: Partial<Pick<typeof fields, 'payer' | 'speed'>>) {
    Object.assign(fields, choice)
    if (!reading.busy) void read()
  }

  async function confirm() {
    fields.confirmed = preview
    const { entryIds } = await ask('outbox.confirm', { previewId: preview!.id, acceptHighFee }).catch(
      (error: Error) => {
        // Any other error is the background's own word that it did not take the request.
        if (error.name !== 'InterruptedError') fields.confirmed = null
        throw error
      },
    )
    await wallet.refreshEntries()
    // A payment that was waiting for this one, such as for a refill, is still there to go back to.
    await goAfter(['review', 'allowances', 'devices', 'recovery'], 'result', { ids: entryIds.join(' ') })
  }

  fields.speed ??= 'normal'
  onMount(() => void (moved || fields.confirmed || read()))

  // What blocks a review may be mended from outside. Home's figures show most of that at once.
  const mendable = $derived(MENDABLE.includes(preview?.blocker?.code ?? ''))
  const figures = $derived(toJson({ ...wallet.overview, updatedAt: 0 }))
  $effect(() => {
    if (!mendable) return
    const again = () => void (document.hidden || reading.busy || read())
    const before = untrack(() => figures)
    $effect(() => void (figures !== before && untrack(again)))
    const timer = setInterval(again, RECHECK_MS)
    return () => clearInterval(timer)
  })
</script>

<Screen
  title="Review"
  {form}
  action={fields.payer === 'export' ? 'Confirm and export' : 'Confirm'}
  disabled={moved || !isCurrent || !preview || preview.blocker !== null || (hasHighFee(preview) && !acceptHighFee)}
  onsubmit={confirm}
>
  {#snippet beforeAction()}
    {#if preview && !moved}
      {#if preview.fee || preview.laterFee}
        <div class="small">
          {#if preview.fee}
            <p class="row spread">
              <span class="muted">Fee on <Untrusted text={preview.network.name} limit={24} /></span>
              <strong>
                about <FeeAmount value={preview.fee.expected} />
                <Money value={preview.fee.expected} before="· " />
              </strong>
            </p>
          {/if}
          {#if preview.laterFee}
            <p class="row spread muted">
              <span>Later payments, by Express</span>
              <span>
                about <FeeAmount value={preview.laterFee.expected} />
                <Money value={preview.laterFee.expected} before="· " />
              </span>
            </p>
          {/if}
        </div>
      {/if}
      <HighFeeBox {preview} bind:accepted />
    {/if}
  {/snippet}
  {#if moved}
    <Notice tone="danger">
      The account or the network has changed since you began. Go back and check the payment.
    </Notice>
  {:else}
    {#if reading.error}
      <Notice tone="danger">
        <Untrusted text={reading.error} lines />
        {#snippet actions()}<Button small onclick={read}>Try again</Button>{/snippet}
      </Notice>
    {:else if preview}
      {#if form.error && !fields.confirmed}<Button onclick={read}>Review it afresh</Button>{/if}
      <PreviewDetails
        {preview}
        {nameOf}
        fixed={fields.confirmed !== null}
        bind:speed={() => fields.speed, (speed) => choose({ speed })}
      >
        {#snippet remedies({ code, algorithm, payer, token })}
          {#if code !== 'contracts' || intent.kind !== 'setUpNetwork'}<Remedies
              {code}
              {algorithm}
              {payer}
              {token}
            />{/if}
          {#if code === 'balance' && ['send', 'payMany'].includes(intent.kind) && !('token' in intent && intent.token)}
            <Button small onclick={() => go('addFunds')}>Add funds</Button>
          {/if}
          {#if code === 'fee' && mayChoosePayer && !choosing}
            <Button small onclick={() => (choosing = true)}>Let another pay</Button>
          {/if}
        {/snippet}
      </PreviewDetails>
    {:else}
      <div class="waiting"><Spinner label="Working out the fee…" /></div>
    {/if}
    {#if choosing}
      <PayerSelect
        exportable={!['submit', 'resend', 'speedUp'].includes(intent.kind)}
        cancels={intent.kind === 'cancel'}
        disabled={fields.confirmed !== null}
        bind:value={() => fields.payer, (payer) => choose({ payer })}
      />
    {:else if mayChoosePayer}
      <Button variant="ghost" small onclick={() => (choosing = true)}>Choose who pays the fee</Button>
    {/if}
  {/if}
</Screen>

<style>
  .waiting {
    margin: auto;
  }
</style>
