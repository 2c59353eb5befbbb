<script lang="ts">
  import { formatAmount } from '../../input/amount.ts'
  import { assertMessageFits } from '../../protocol/operation.ts'
  import Field from '../../ui/Field.svelte'
  import { readAmount } from '../parts/amount.ts'
  import AmountField from '../parts/AmountField.svelte'
  import { readRecipient } from '../parts/recipient.ts'
  import RecipientField from '../parts/RecipientField.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { holding, readAsset } from './asset.ts'
  import AssetSelect from './AssetSelect.svelte'

  let { token: firstToken }: ScreenProps['send'] = $props()

  const form = new Form()
  // svelte-ignore state_referenced_locally
  const fields = draft({ to: '', token: firstToken ?? null, amount: '', message: '' })
  const held = $derived(holding(fields.token))

  function fillIn(wei: bigint) {
    fields.token = null
    fields.amount = formatAmount(wei)
    delete form.errors.amount
  }

  async function review() {
    const message = fields.token ? '' : fields.message
    const { to, amount } = form.read({
      to: () => readRecipient(fields.to),
      token: () => readAsset(fields.token),
      amount: () => readAmount(fields.amount, held?.token, { zero: message !== '' }),
      message: () => assertMessageFits(message),
    })
    await go('review', { intent: { kind: 'send', token: fields.token, to, amount, message } })
  }
</script>

<Screen title="Send" {form} action="Review" onsubmit={review}>
  <Stale />
  <RecipientField {form} onrequest={fillIn} bind:value={fields.to} />
  <AssetSelect {form} bind:value={fields.token} />
  <AmountField {form} token={held?.token} available={held?.balance} bind:value={fields.amount} />
  {#if !fields.token}
    <Field
      label="Message (optional)"
      rows={2}
      hint="It is signed with the payment, and public for good."
      bind:value={fields.message}
      {...form.field('message')}
    />
  {/if}
</Screen>
