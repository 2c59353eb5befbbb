<!-- Protection, algorithm and mode, with what follows from them. It only ever holds a choice that exists. -->
<script lang="ts">
  import { findScheme } from '../../../../wasm/schemes.ts'
  import type { AccountView } from '../../../background/api/views.ts'
  import { choiceId, isDerivable, KEY_CHOICES, type KeyChoice, type Protection } from '../../../core/protocol/choice.ts'
  import { ask } from '../../ui/background.ts'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import { errorText, grouped } from '../../ui/format.ts'
  import FeeAmount from '../../ui/payment/FeeAmount.svelte'
  import { PROTECTIONS } from '../../ui/protection.ts'
  import Select from '../../ui/Select.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import Options from './Options.svelte'
  import { restoredBy } from './restored-by.ts'

  /** `phrase` is the one that the account comes from, if any. */
  let { value = $bindable(), phrase }: { value: KeyChoice; phrase: AccountView['phrase'] } = $props()

  const MODES = [
    { value: 'hybrid', label: 'Hybrid (+ ECDSA)' },
    { value: 'single', label: 'Single' },
  ] as const
  const protections = (Object.keys(PROTECTIONS) as Protection[]).map((value) => ({
    value,
    label: PROTECTIONS[value].name + (value === 'enforced' ? ' (recommended)' : ''),
    hint: PROTECTIONS[value].meaning,
  }))
  const costs = ask('accounts.transferCosts')

  const choicesOf = (protection: Protection) => KEY_CHOICES.filter((choice) => choice.protection === protection)
  const algorithms = $derived(choicesOf(value.protection).filter(({ mode }) => mode === value.mode))
  const level = $derived(findScheme(value.algorithm)?.level)

  function protect(protection: Protection) {
    const choices = choicesOf(protection)
    const like = ({ algorithm, mode }: Omit<KeyChoice, 'protection'>) =>
      choices.find((choice) => choice.algorithm === algorithm && choice.mode === mode)
    value = { ...(like(value) ?? like({ algorithm: 'ML-DSA-65', mode: 'hybrid' }) ?? choices[0]!) }
  }
</script>

<Options legend="Protection" options={protections} bind:value={() => value.protection, protect} />
{#if value.protection !== 'classical'}
  <div class="pair">
    <Select
      label="Algorithm"
      options={algorithms.map(({ algorithm }) => ({ value: algorithm, label: algorithm }))}
      bind:value={() => value.algorithm, (algorithm) => (value = { ...value, algorithm })}
    />
    <Select label="Mode" options={MODES} bind:value={() => value.mode, (mode) => (value = { ...value, mode })} />
  </div>
{/if}
<Card>
  <Facts>
    <Fact label="A transfer on {visibleText(wallet.network.name, 24)}">
      {#await costs}
        <span class="muted">Asking the node…</span>
      {:then all}
        {const cost = $derived(all[choiceId(value)])}
        {#if cost}
          <FeeAmount value={cost.fee} />
          <div class="muted small">about {grouped(cost.gas)} gas</div>
        {:else}Not known{/if}
      {:catch error}
        <span class="small">Not known. <Untrusted text={errorText(error)} /></span>
      {/await}
    </Fact>
    {#if level}<Fact label="NIST security category">{level} of 5</Fact>{/if}
    <Fact label="Restored by">
      {restoredBy(isDerivable(value) ? phrase : null)}
    </Fact>
  </Facts>
</Card>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1.15fr;
    gap: 10px;
  }
</style>
