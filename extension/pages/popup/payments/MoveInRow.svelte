<!-- One thing that an old address holds: whether it moves, and how much of it. -->
<script lang="ts">
  import type { NamedQuantity } from '../../../core/chain/movement.ts'
  import { formatAmount } from '../../../core/input/amount.ts'
  import Address from '../../ui/Address.svelte'
  import Button from '../../ui/Button.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import Field from '../../ui/Field.svelte'
  import Payment from '../../ui/payment/Payment.svelte'
  import { assetOf } from '../parts/amount.ts'
  import type { Form } from '../shell/form.svelte.ts'
  import type { Picks } from './move-in.ts'

  interface Props {
    form: Form
    key: string
    held: NamedQuantity
    /** Whether it starts out ticked. If not, its contract is shown, since its name proves nothing. */
    isKnown: boolean
    picks: Picks
  }

  let { form, key, held, isKnown, picks = $bindable() }: Props = $props()

  const isTicked = $derived(picks.ticked[key] ?? isKnown)
  const { symbol, decimals } = $derived(assetOf(held.token))
  const isDivisible = $derived(held.amount > 1n)
</script>

<div class="stack tight">
  <div class="line">
    <Checkbox bind:checked={() => isTicked, (on) => (picks.ticked[key] = on)}>
      <strong><Payment payment={held} short /></strong>
      {#if !isKnown && held.token}<div class="muted"><Address value={held.token.address} short /></div>{/if}
    </Checkbox>
    {#if isTicked && isDivisible && picks.amounts[key] === undefined}
      <Button variant="ghost" small aria-label="Only a part of the {symbol}" onclick={() => (picks.amounts[key] = '')}>
        Only a part
      </Button>
    {/if}
  </div>
  {#if isTicked && picks.amounts[key] !== undefined}
    <Field
      label="Amount of {symbol}"
      inputmode="decimal"
      placeholder="All {formatAmount(held.amount, decimals)}"
      {@attach (input) => void (input.value || input.focus())}
      bind:value={picks.amounts[key]}
      {...form.field(key)}
    />
  {/if}
</div>

<style>
  .line {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    min-height: 32px;
  }
</style>
