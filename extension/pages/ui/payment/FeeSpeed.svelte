<!-- Slow, Normal, Fast or the user's own prices, each with what it is expected to cost. -->
<script lang="ts">
  import type { FeeChoice, FeeOffer, Speed } from '../../../background/api/views.ts'
  import { formatAmount } from '../../../core/input/amount.ts'
  import { useChain } from '../chain.ts'
  import { roundUp } from '../format.ts'
  import { formatMoney } from '../money.ts'
  import { prices } from '../prices.svelte.ts'
  import CustomFee from './CustomFee.svelte'

  interface Props {
    offer: FeeOffer
    /** Null while a custom fee is being typed or cannot be read. Nothing may be confirmed then. */
    value: FeeChoice | null
    disabled?: boolean
  }

  let { offer, value = $bindable(), disabled }: Props = $props()

  const LABELS: Record<Speed, string> = { slow: 'Slow', normal: 'Normal', fast: 'Fast' }

  const id = $props.id()
  const chain = useChain()
  const isCustom = $derived(typeof value !== 'string')

  function costOf(speed: Speed): string {
    const worth = prices.worth(chain(), null, offer.expected[speed])
    return worth ? formatMoney(worth.usd) : formatAmount(roundUp(offer.expected[speed]))
  }
</script>

<fieldset class="stack tight" {disabled}>
  <legend class="visually-hidden">Speed</legend>
  <div class="speeds">
    {#each Object.keys(LABELS) as Speed[] as speed (speed)}
      <label>
        <input type="radio" name={id} checked={value === speed} onchange={() => (value = speed)} />
        <strong>{LABELS[speed]}</strong>
        <span class="muted">{costOf(speed)}</span>
      </label>
    {/each}
    <label>
      <input
        type="radio"
        name={id}
        checked={isCustom}
        onchange={() => (value = { maxPrice: offer.maxPrice, tip: offer.tip })}
      />
      <strong>Custom</strong>
    </label>
  </div>
  {#if typeof value !== 'string'}
    <CustomFee first={value ?? offer} baseFee={offer.baseFee} onchange={(fee) => (value = fee)} />
  {:else if value === 'slow'}
    <p class="muted small">Slow may wait while the network is busy. You can speed it up later.</p>
  {/if}
</fieldset>

<style>
  .speeds {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 3px;
    padding: 3px;
    border-radius: 12px;
    background: var(--surface-2);
  }
  label {
    position: relative;
    display: grid;
    place-content: center;
    min-height: 44px;
    padding: 3px 2px;
    border: 1px solid transparent;
    border-radius: 9px;
    font-size: 0.8125rem;
    line-height: 1.25;
    text-align: center;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--surface);
    color: var(--accent);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  strong {
    font-weight: 600;
  }
  span {
    font-size: 0.6875rem;
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  @media (forced-colors: active) {
    label:has(:checked) {
      border-width: 3px;
    }
  }
</style>
