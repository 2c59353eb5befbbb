<script lang="ts">
  import { readAmount } from '../parts/amount.ts'
  import AmountField from '../parts/AmountField.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import Flow from './Flow.svelte'

  const form = new Form()
  const fields = draft({ amount: '' })

  const review = () =>
    go('review', { intent: { kind: 'withdraw', ...form.read({ amount: () => readAmount(fields.amount) }) } })
</script>

<Screen title="Withdraw" {form} action="Review" onsubmit={review}>
  <Stale />
  <Flow into="fee address" />
  <AmountField {form} available={wallet.overview?.balance} bind:value={fields.amount} />
  <p class="muted small">Only ECDSA protects what lies on the fee address.</p>
</Screen>
