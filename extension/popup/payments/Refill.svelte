<script lang="ts">
  import type { Address } from 'viem'
  import Notice from '../../ui/Notice.svelte'
  import Select from '../../ui/Select.svelte'
  import { readAmount } from '../parts/amount.ts'
  import AmountField from '../parts/AmountField.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import FeeAddressCard from '../parts/FeeAddressCard.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { Addresses, describeAddress } from './addresses.svelte.ts'

  const form = new Form()
  const addresses = new Addresses()
  const { overview } = $derived(wallet)
  // The account can refill it unaided only while gas for that is left.
  const selfHelp = wallet.overview?.balance && !wallet.overview.notices.some(({ code }) => code === 'fee')
  const fields = draft({
    from: (selfHelp ? 'account' : 'outside') as 'account' | 'outside' | Address,
    amount: '',
  })

  const others = $derived(
    addresses.all.filter(({ address, balance }) => balance > 0n && address !== overview?.feeAddress),
  )
  const options = $derived([
    { value: 'account' as const, label: 'This account' },
    ...others.map((other) => ({ value: other.address, label: describeAddress(other, wallet.coin) })),
    { value: 'outside' as const, label: 'An exchange or another wallet' },
  ])

  async function review() {
    const { from } = fields
    if (from === 'outside') return
    const { amount } = form.read({ amount: () => readAmount(fields.amount) })
    await go('review', { intent: from === 'account' ? { kind: 'withdraw', amount } : { kind: 'refill', from, amount } })
  }
</script>

<Screen
  title="Refill the fee address"
  {form}
  action={fields.from === 'outside' ? undefined : 'Review'}
  onsubmit={review}
>
  <Stale />
  <Select label="From" {options} bind:value={fields.from} />
  {#if addresses.error && !wallet.staleBecause}<Notice tone="warning">{addresses.error}</Notice>{/if}
  {#if fields.from === 'outside'}
    {#if overview}<FeeAddressCard {overview} />{/if}
  {:else if fields.from === 'account'}
    <AmountField {form} available={overview?.balance} bind:value={fields.amount} />
    <p class="muted small">
      This withdrawal needs gas too. If the fee address is empty, an Enforced or Classical account can choose another
      payer in the review, or export the operation.
    </p>
  {:else}
    {const available = $derived(others.find(({ address }) => address === fields.from)?.balance)}
    <AmountField {form} {available} maxMeans="Max is all but the fee." bind:value={fields.amount} />
  {/if}
  <Faucet />
</Screen>
