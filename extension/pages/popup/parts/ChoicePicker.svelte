<!-- Protection, algorithm and mode, with what follows from them. It only ever holds a choice that exists. -->
<script lang="ts">
  import { findScheme } from '../../../../wasm/schemes.ts'
  import type { AccountView, TransferCost } from '../../../background/api/views.ts'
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

  interface Props {
    value: KeyChoice
    /** Of the contracts. */
    version: number
    /** The one that the account comes from, if any. */
    phrase: AccountView['phrase']
    /** Whether the account exists by the time that these keys pay. */
    inUse?: boolean
  }

  let { value = $bindable(), version, phrase, inUse = false }: Props = $props()

  const MODES = [
    { value: 'hybrid', label: 'Hybrid (+ ECDSA)' },
    { value: 'single', label: 'Single' },
  ] as const
  const protections = (Object.keys(PROTECTIONS) as Protection[]).map((value) => ({
    value,
    label: PROTECTIONS[value].name + (value === 'enforced' ? ' (recommended)' : ''),
    hint: PROTECTIONS[value].meaning,
  }))
  const costs = $derived(ask('accounts.transferCosts', { version }))
  /** Later versions are always Enforced and hybrid. */
  const isPapers = $derived(version === 1)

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

{#snippet algorithmField()}
  <Select
    label="Algorithm"
    options={algorithms.map(({ algorithm }) => ({ value: algorithm, label: algorithm }))}
    bind:value={() => value.algorithm, (algorithm) => (value = { ...value, algorithm })}
  />
{/snippet}

{#snippet price(cost: TransferCost | undefined)}
  {#if cost}
    <FeeAmount value={cost.fee} />
    <div class="muted small">about {grouped(cost.gas)} gas</div>
  {:else}Not known{/if}
{/snippet}

{#if isPapers}
  <Options legend="Protection" options={protections} bind:value={() => value.protection, protect} />
  {#if value.protection !== 'classical'}
    <div class="pair">
      {@render algorithmField()}
      <Select label="Mode" options={MODES} bind:value={() => value.mode, (mode) => (value = { ...value, mode })} />
    </div>
  {/if}
{:else}
  {@render algorithmField()}
{/if}
<Card>
  <Facts>
    {const label = $derived(`A transfer on ${visibleText(wallet.network.name, 24)}`)}
    {#await costs}
      <Fact {label}><span class="muted">Asking the node…</span></Fact>
    {:then all}
      {const cost = $derived(all[choiceId(value)])}
      {const isExpress = $derived(cost?.express && !cost.express.isOff)}
      <Fact {label}>{@render price(isExpress ? cost?.express : cost)}</Fact>
      {#if isExpress}
        <Fact label="The first from a device">{@render price(inUse ? cost : cost?.first)}</Fact>
      {:else if cost?.express}
        <Fact label="If you turn Express on">{@render price(cost.express)}</Fact>
      {/if}
    {:catch error}
      <Fact {label}><span class="small">Not known. <Untrusted text={errorText(error)} /></span></Fact>
    {/await}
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
