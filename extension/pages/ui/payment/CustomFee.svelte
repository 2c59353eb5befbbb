<!-- The prices of a custom fee. It reports null at each key, and the fee once the typing has paused. -->
<script lang="ts">
  import { onDestroy } from 'svelte'
  import { formatAmount } from '../../../core/input/amount.ts'
  import { assertCustomFee, GWEI_DECIMALS, parseGwei, type CustomFee } from '../../../core/input/custom-fee.ts'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import Field from '../Field.svelte'
  import { roundUp } from '../format.ts'

  interface Props {
    first: CustomFee
    /** Null on a chain without EIP-1559, which has one price. */
    baseFee: bigint | null
    onchange: (fee: CustomFee | null) => void
  }

  let { first, baseFee, onchange }: Props = $props()

  const PAUSE_MS = 500
  const inGwei = (price: bigint) => formatAmount(price, GWEI_DECIMALS)

  // svelte-ignore state_referenced_locally
  const typed = $state({ maxPrice: inGwei(first.maxPrice), tip: inGwei(first.tip) })
  let errors = $state<{ maxPrice?: string; tip?: string }>({})
  let timer: ReturnType<typeof setTimeout> | undefined
  const problemOf = (result: unknown) => (result instanceof InputError ? result.message : undefined)

  function read() {
    clearTimeout(timer)
    timer = undefined
    const maxPrice = attempt(() => parseGwei(typed.maxPrice))
    const tip = baseFee === null ? maxPrice : attempt(() => parseGwei(typed.tip))
    errors = { maxPrice: problemOf(maxPrice), tip: problemOf(tip) }
    if (maxPrice instanceof InputError || tip instanceof InputError) return
    errors.maxPrice = problemOf(attempt(() => assertCustomFee({ maxPrice, tip })))
    if (!errors.maxPrice) onchange({ maxPrice, tip })
  }

  function oninput() {
    onchange(null)
    clearTimeout(timer)
    timer = setTimeout(read, PAUSE_MS)
  }

  // Enter would otherwise press Confirm.
  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter') return
    event.preventDefault()
    if (timer) read()
  }

  const shared = { inputmode: 'decimal', oninput, onkeydown } as const
  onDestroy(() => clearTimeout(timer))
</script>

<div>
  <Field
    label="{baseFee === null ? 'Gas price' : 'Max fee'} (gwei)"
    error={errors.maxPrice}
    bind:value={typed.maxPrice}
    {...shared}
  />
  {#if baseFee !== null}<Field label="Priority fee (gwei)" error={errors.tip} bind:value={typed.tip} {...shared} />{/if}
</div>
{#if baseFee !== null}
  <p class="muted small">
    You pay the base fee, now {inGwei(roundUp(baseFee))} gwei, and the priority fee, but never more than the max fee.
  </p>
{/if}

<style>
  div {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 10px;
    margin-top: 4px;
  }
</style>
