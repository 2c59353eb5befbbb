<script lang="ts">
  import { parsePayee } from '../../../core/input/address.ts'
  import { formatAmount } from '../../../core/input/amount.ts'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import { assertMessageFits } from '../../../core/protocol/operation.ts'
  import Field from '../../ui/Field.svelte'
  import { readAmount } from '../parts/amount.ts'
  import AmountField from '../parts/AmountField.svelte'
  import { PayeeName } from '../parts/payee-name.svelte.ts'
  import { requireThisNetwork } from '../parts/recipient.ts'
  import RecipientField from '../parts/RecipientField.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { holding, readAsset } from './asset.ts'
  import AssetSelect from './AssetSelect.svelte'
  import LinkToken from './LinkToken.svelte'

  let { token: firstToken }: ScreenProps['send'] = $props()

  const form = new Form()
  // `filledFrom` is the link that last filled in the form. It does so once, and the user may then change the amount.
  // svelte-ignore state_referenced_locally
  const fields = draft({ to: '', token: firstToken ?? null, amount: '', message: '', filledFrom: '' })
  const payee = new PayeeName(() => fields.to)
  const held = $derived(holding(fields.token))

  const noMessage = $derived(`A token payment cannot carry a message. Delete the message, or send ${wallet.coin}.`)

  /** What a link asks for on this network. On another, the same address may be another token. */
  const asked = $derived.by(() => {
    const link = attempt(() => parsePayee(payee.outline))
    if (link instanceof InputError) return null
    return (link.chainId ?? wallet.network.chainId) === wallet.network.chainId ? link.asked : null
  })

  $effect(() => {
    if (!asked) return void (fields.filledFrom = '')
    const asset = holding(asked.token)
    const link = `${wallet.network.chainId} ${asset?.token?.decimals} ${fields.to}`
    if (!asset || fields.filledFrom === link) return
    if (asked.amount !== null) fields.amount = formatAmount(asked.amount, asset.token?.decimals)
    else if (fields.token !== asked.token) fields.amount = ''
    fields.token = asked.token
    fields.filledFrom = link
    form.errors = {}
  })

  function readPayee() {
    const { text, ens } = payee.read()
    const { to, chainId } = parsePayee(text, wallet.coin)
    requireThisNetwork(chainId)
    if (!asked || asked.token === fields.token) return { to, ens }
    if (!holding(asked.token))
      throw new InputError('Add the token that this link asks for, or enter the payee’s address.')
    throw new InputError(
      'The link asks for another asset than the chosen one. Choose it, or enter the payee’s address.',
    )
  }

  function readMessage() {
    if (fields.token && fields.message) throw new InputError(noMessage)
    assertMessageFits(fields.message)
    return fields.message
  }

  async function review() {
    await payee.settle()
    const { to, amount, message } = form.read({
      to: readPayee,
      token: () => readAsset(fields.token),
      amount: () => readAmount(fields.amount, held?.token, { zero: !fields.token && fields.message !== '' }),
      message: readMessage,
    })
    await go('review', { intent: { kind: 'send', token: fields.token, ...to, amount, message } })
  }
</script>

<Screen title="Send" {form} action="Review" onsubmit={review}>
  <Stale />
  <RecipientField {form} {payee} tokenLinks bind:value={fields.to} />
  {#if asked?.token && wallet.overview && !holding(asked.token)}
    {#key asked.token}<LinkToken {form} address={asked.token} />{/key}
  {/if}
  <AssetSelect {form} bind:value={fields.token} />
  <AmountField {form} token={held?.token} available={held?.balance} bind:value={fields.amount} />
  {#if !fields.token || fields.message}
    <Field
      label="Message (optional)"
      rows={2}
      hint={fields.token ? undefined : 'It is signed with the payment, and public for good.'}
      bind:value={fields.message}
      name="message"
      error={fields.token ? noMessage : form.errors.message}
    />
  {/if}
</Screen>
