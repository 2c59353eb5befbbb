<script lang="ts">
  import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js'
  import Field from '../../../pages/ui/Field.svelte'
  import Notice from '../../../pages/ui/Notice.svelte'
  import Select from '../../../pages/ui/Select.svelte'
  import { searchBudget } from '../../qds/attacks.ts'
  import type { QdsAttack } from '../../qds/play.ts'
  import { repudiationProbability } from '../../qds/security.ts'
  import { formatCount } from '../../ui/format.ts'
  import { JobRunner } from '../../ui/job.svelte.ts'
  import Experiment from '../parts/Experiment.svelte'
  import { formatChance } from '../parts/format.ts'
  import NumberField from '../parts/NumberField.svelte'
  import BlockStrip from './BlockStrip.svelte'
  import type { Signed } from './signed.ts'
  import Verdict from './Verdict.svelte'

  let { signed }: { signed: Signed } = $props()

  const { parameters } = $derived(signed.transcript)
  const job = new JobRunner('playQdsAttack')
  let choice = $state<'tampering' | 'guess' | 'search' | 'repudiation'>('tampering')
  let forgedText = $state('Pay Bob 1,000 euros.')
  let errors = $derived(Math.min(parameters.blocks, parameters.charlieTolerates + 1))

  const ABOUT = {
    tampering: 'Bob changes the message and forwards it with Alice’s signature.',
    guess: 'Bob signs a message of his own, and guesses the key blocks that he lacks.',
    search: `Bob first spends up to ${formatCount(searchBudget)} hashes on finding the blocks that he lacks in Alice’s signature. It works on blocks of a byte or two, as in “Weak on purpose”.`,
    repudiation:
      'Alice spoils some blocks of Charlie’s key, so that Bob accepts, Charlie rejects, and she can deny the message. Her key is spent, so each try is a new run on simulated keys.',
  }

  function attack(): QdsAttack {
    if (choice === 'repudiation') return { kind: choice, errors }
    const { message, text } = signed
    const forged =
      text === undefined
        ? concatBytes(message.subarray(0, -1), Uint8Array.of((message.at(-1) ?? 0) ^ 1))
        : utf8ToBytes(forgedText)
    return choice === 'tampering' ? { kind: choice, forged } : { kind: 'forgery', forged, strategy: choice }
  }
</script>

<Experiment
  title="Attack it"
  action="Play the attack"
  {job}
  inputs={[choice, forgedText, errors]}
  onrun={() => job.start({ transcript: signed.transcript, message: signed.message, attack: attack() })}
>
  {#snippet about()}The paper’s three attacks. Each attacker works only with what he or she holds.{/snippet}
  {#snippet choices()}
    <div class="pair">
      <Select
        label="Attack"
        hint={ABOUT[choice]}
        bind:value={choice}
        options={[
          { value: 'tampering', label: 'Tampering' },
          { value: 'guess', label: 'Bob’s forgery, by guessing' },
          { value: 'search', label: 'Bob’s forgery, by searching' },
          { value: 'repudiation', label: 'Alice’s repudiation' },
        ]}
      />
      {#if choice === 'repudiation'}
        <NumberField label="Blocks that Alice spoils, e" bind:value={errors} />
      {:else if signed.text === undefined}
        <p class="muted">Bob’s message is the file with one bit of its last byte flipped.</p>
      {:else}
        <Field label="Bob’s message" bind:value={forgedText} />
      {/if}
    </div>
  {/snippet}
  {#if job.result}
    {const { succeeded, bob, charlie, spoiled, found } = $derived(job.result)}
    <Notice tone={succeeded ? 'warning' : 'success'} title={succeeded ? 'The attack succeeds.' : 'The attack fails.'}>
      {#if spoiled}
        It needs Bob to accept and Charlie to reject. The chance of that is
        {formatChance(repudiationProbability(parameters.blocks, spoiled.length, parameters))}.
      {:else}
        {#if found !== undefined}Bob’s search found {found} of the {parameters.blocks / 2} blocks that he lacked.{/if}
        Charlie {succeeded ? 'takes' : 'does not take'} Bob’s message for Alice’s.
      {/if}
    </Notice>
    {#if bob && spoiled}
      <BlockStrip label="Alice’s key" states={bob.checks.map((_, at) => (spoiled.includes(at) ? 'spoiled' : 'own'))} />
      <Verdict name="Bob" verdict={bob} />
    {/if}
    <Verdict name="Charlie" verdict={charlie} />
  {/if}
</Experiment>
