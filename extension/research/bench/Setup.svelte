<script lang="ts">
  import Button from '../../pages/ui/Button.svelte'
  import Card from '../../pages/ui/Card.svelte'
  import Field from '../../pages/ui/Field.svelte'
  import { counted } from '../../pages/ui/format.ts'
  import Notice from '../../pages/ui/Notice.svelte'
  import { findPreset, PRESETS, presetSlug, type PresetId } from '../measure/presets.ts'
  import { formatEstimate } from '../ui/format.ts'
  import JobProgress from '../ui/JobProgress.svelte'
  import { formOf, planOf } from './form.ts'
  import SchemePicker from './SchemePicker.svelte'
  import type { Session } from './session.svelte.ts'

  let { session }: { session: Session } = $props()

  let preset = $state<PresetId>(findPreset(location.hash.slice(1)) ?? 'quick')
  // One form for each preset, so that a look at another does not undo the user's choices.
  const forms = $state(Object.fromEntries(Object.entries(PRESETS).map(([id, { plan }]) => [id, formOf(plan)])))
  const form = $derived(forms[preset]!)

  $effect(() => history.replaceState(null, '', `#${presetSlug(preset)}`))

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (session.proposed) session.start(session.proposed)
    else session.request(preset, () => planOf(form))
  }
</script>

<Card title="What to measure">
  <form class="stack" onsubmit={submit} oninput={() => session.dismiss()}>
    <fieldset class="stack" disabled={session.busy}>
      <div class="presets" role="radiogroup" aria-label="Preset">
        {#each Object.entries(PRESETS) as [id, { name, description }] (id)}
          <label>
            <input type="radio" name="preset" value={id} bind:group={preset} />
            <span><strong>{name}</strong> <span class="muted small">{description}</span></span>
          </label>
        {/each}
      </div>
      {#if preset === 'custom'}<SchemePicker bind:chosen={form.schemes} onchange={() => session.dismiss()} />{/if}
      <div class="counts">
        <Field label="Warm-ups" inputmode="numeric" bind:value={form.warmups} />
        <Field label="Runs" inputmode="numeric" bind:value={form.runs} />
        <Field label="Message size (bytes)" inputmode="numeric" bind:value={form.messageBytes} />
        <Field label="Time limit per row (s)" inputmode="decimal" placeholder="None" bind:value={form.seconds} />
      </div>
    </fieldset>

    {#if session.problem}<Notice tone="danger">{session.problem}</Notice>{/if}
    {#if session.proposed}
      <Notice title="This run will take about {formatEstimate(session.proposed.seconds)}.">
        That is an estimate from a brief trial. Rows appear as they finish, and stay if you cancel. For steady figures,
        keep this tab in front and the machine otherwise idle.
        {#if session.proposed.plan.schemes.includes('RSA-15360')}
          The search for an RSA key is a matter of luck, and may take several times as long.
        {/if}
      </Notice>
    {/if}
    <div class="row">
      <Button type="submit" variant="primary" busy={session.busy}>{session.proposed ? 'Start the run' : 'Run'}</Button>
      {#if session.proposed}<Button onclick={() => session.dismiss()}>Not now</Button>{/if}
      <span class="muted small">{counted(form.schemes.length, 'row')}</span>
    </div>
  </form>
  {#if session.estimating.status !== 'idle'}
    {#if session.estimating.status !== 'done'}<JobProgress
        job={session.estimating}
        verb="Estimating the time of"
      />{/if}
  {:else if !session.problem}
    <JobProgress job={session.measuring} verb="Measuring" expectedSeconds={session.expectedSeconds} />
  {/if}
</Card>

<style>
  .presets,
  .counts {
    display: grid;
    gap: 10px;
  }
  .presets {
    grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr));
  }
  .counts {
    grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr));
    align-items: end;
  }
  label {
    display: flex;
    gap: 10px;
    padding: 10px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-small);
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  fieldset:disabled {
    opacity: 0.6;
  }
  strong {
    display: block;
  }
</style>
