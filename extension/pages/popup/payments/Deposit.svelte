<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { readAmount } from '../parts/amount.ts'
  import AmountField from '../parts/AmountField.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import Flow from './Flow.svelte'

  const form = new Form()
  const fields = draft({ amount: '' })

  const review = () =>
    go('review', { intent: { kind: 'deposit', ...form.read({ amount: () => readAmount(fields.amount) }) } })
</script>

<Screen title="Deposit" {form} action="Review" onsubmit={review}>
  <Stale />
  <Flow into="account" />
  <AmountField
    {form}
    available={wallet.overview?.feeBalance}
    maxMeans="Max leaves a reserve for gas."
    bind:value={fields.amount}
  />
  {#if wallet.overview?.feeBalance === 0n}
    <Notice>
      The fee address is empty. Anyone can also pay straight into the account.
      {#snippet actions()}
        <Faucet small />
        <Button small onclick={() => go('receive')}>Show the account's address</Button>
      {/snippet}
    </Notice>
  {/if}
</Screen>
