<script lang="ts">
  import type { Token } from '../../background/views/wallet.ts'
  import { formatAmount, formatAmountShort } from '../../input/amount.ts'
  import Button from '../../ui/Button.svelte'
  import Field from '../../ui/Field.svelte'
  import type { Form } from '../shell/form.svelte.ts'
  import { assetOf } from './amount.ts'

  interface Props {
    form: Form
    value: string
    token?: Token | null
    available: bigint | null | undefined
    /** Said if gas comes out of the same balance. Only the review then knows what Max comes to. */
    maxMeans?: string
  }

  let { form, value = $bindable(), token = null, available, maxMeans }: Props = $props()

  const { decimals, symbol } = $derived(assetOf(token))
  const exact = $derived(typeof available === 'bigint' ? formatAmount(available, decimals) : undefined)
  // A balance that pays gas has a long tail of digits, and cannot be sent whole anyway.
  const shown = $derived(maxMeans && available ? formatAmountShort(available, decimals) : exact)
  const hint = $derived([shown && `Available: ${shown} ${symbol}.`, maxMeans].filter(Boolean).join(' '))

  function max() {
    value = maxMeans || !exact ? 'Max' : exact
    delete form.errors.amount
  }
</script>

<Field label="Amount" placeholder="0.0 {symbol}" inputmode="decimal" {hint} bind:value {...form.field('amount')}>
  {#snippet aside()}<Button variant="ghost" small onclick={max}>Max</Button>{/snippet}
</Field>
