<script lang="ts">
  import type { Token } from '../../../background/api/views.ts'
  import { formatAmount, formatAmountShort } from '../../../core/input/amount.ts'
  import { attempt } from '../../../core/input/errors.ts'
  import Button from '../../ui/Button.svelte'
  import Field from '../../ui/Field.svelte'
  import Money from '../../ui/Money.svelte'
  import type { Form } from '../shell/form.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { assetOf, readAmount } from './amount.ts'

  interface Props {
    form: Form
    value: string
    token?: Token | null
    available: bigint | null | undefined
    /** Said if the balance is not the account's, but that of an address which also pays the gas. */
    maxMeans?: string
  }

  let { form, value = $bindable(), token = null, available, maxMeans }: Props = $props()

  const { decimals, symbol } = $derived(assetOf(token))
  /** What the account's open payments will take. The review has the last word, since it reads the chain afresh. */
  const open = $derived(
    (maxMeans ? [] : (wallet.entries ?? []))
      .filter(({ state }) => state === 'queued' || state === 'pending' || state === 'executable')
      .flatMap(({ summary }) => (summary.from === wallet.account.address ? summary : []))
      .flatMap(({ payments, signing }) => [...payments, { token: null, amount: signing?.repayment ?? 0n }])
      .reduce((sum, payment) => (payment.token?.address === token?.address ? sum + payment.amount : sum), 0n),
  )
  const hint = $derived.by(() => {
    if (typeof available !== 'bigint') return maxMeans
    // A balance that pays gas has a long tail of digits, and cannot be sent whole anyway.
    if (maxMeans) return `Available: ${formatAmountShort(available, decimals)} ${symbol}. ${maxMeans}`
    const left = formatAmount(available > open ? available - open : 0n, decimals)
    const after = open > 0n ? `, after ${formatAmount(open, decimals)} in open payments` : ''
    const repays = !token && wallet.account.version !== 1
    return `Available: ${left} ${symbol}${after}.${repays ? ' Max is all but the fee.' : ''}`
  })

  const amount = $derived(attempt(() => readAmount(value, token)))

  // The word follows the asset and the balance, which a number would not. The review works it out.
  function max() {
    value = 'Max'
    delete form.errors.amount
  }
</script>

<Field label="Amount" placeholder="0.0 {symbol}" inputmode="decimal" {hint} bind:value {...form.field('amount')}>
  {#snippet aside()}
    <span class="row">
      {#if typeof amount === 'bigint'}<span class="muted">
          <Money value={amount} token={token?.address} before="≈ " />
        </span>{/if}
      <Button variant="ghost" small onclick={max}>Max</Button>
    </span>
  {/snippet}
</Field>
