<script lang="ts">
  import Button from '../../../pages/ui/Button.svelte'
  import Card from '../../../pages/ui/Card.svelte'
  import Notice from '../../../pages/ui/Notice.svelte'
  import Select from '../../../pages/ui/Select.svelte'
  import { curvePoints, formatPoint, paperBasePoint, paperCurve, pointOrder } from '../../curve/curve.ts'
  import { attempt } from '../parts/attempt.ts'
  import NumberField from '../parts/NumberField.svelte'
  import Stepper from '../parts/Stepper.svelte'
  import { additionSteps, compressionSteps, keySteps, type Point } from './lessons.ts'
  import Plot from './Plot.svelte'

  const defaults = () => ({ curve: { ...paperCurve }, P: formatPoint(paperBasePoint), Q: '(52, 7)', privateKey: 2 })
  let form = $state(defaults())
  let operation = $state<'addition' | 'doubling' | 'key' | 'compression'>('doubling')
  let nextPick: 'P' | 'Q' = 'P'

  const found = $derived(attempt(() => curvePoints(form.curve)))
  const points = $derived(found.value ?? [])
  const options = $derived(points.map(formatPoint).map((value) => ({ value, label: value })))
  // A chosen point that is not on a new curve gives way to one that is.
  const onCurve = (name: string, otherwise: number) =>
    points.find((point) => formatPoint(point) === name) ?? points.at(otherwise)!
  const P = $derived(onCurve(form.P, 0))
  const Q = $derived(onCurve(form.Q, -1))

  const lesson = $derived(
    attempt(() => {
      const curve = { ...form.curve }
      if (operation === 'key') return keySteps(curve, P, form.privateKey)
      return operation === 'compression'
        ? compressionSteps(curve, P)
        : additionSteps(curve, P, operation === 'addition' ? Q : P)
    }),
  )
  const steps = $derived(lesson.value ?? [])
  // Any new lesson starts at its first step.
  let step = $derived(Math.min(1, lesson.value?.length ?? 0))

  const term = (factor: number, x: string) =>
    factor ? ` ${factor < 0 ? '−' : '+'} ${Math.abs(factor) === 1 && x ? '' : Math.abs(factor)}${x}` : ''

  function pick(point: Point) {
    const name = operation === 'addition' ? nextPick : 'P'
    form[name] = formatPoint(point)
    nextPick = operation === 'addition' && name === 'P' ? 'Q' : 'P'
  }
</script>

<Card title="A curve small enough to see">
  <p class="muted prose">
    The paper’s example is Bitcoin’s equation, y² = x³ + 7, modulo 67 in place of a 256-bit prime. Choose points from
    the lists or click them. Where the paper divides by “2·2” it means 2·22.
  </p>
  <details>
    <summary>Vary the settings</summary>
    <div class="fields settings">
      <NumberField label="Prime modulus p" bind:value={form.curve.p} />
      <NumberField label="Coefficient a" bind:value={form.curve.a} />
      <NumberField label="Coefficient b" bind:value={form.curve.b} />
    </div>
    <Button small icon="rotate" onclick={() => (form = defaults())}>Restore the defaults</Button>
  </details>
  {#if found.error}
    <Notice tone="warning">{found.error}</Notice>
  {:else}
    {const { p, a, b } = $derived(form.curve)}
    <div class="pair">
      <figure class="stack tight">
        <figcaption class="label">
          y² = x³{term(a, 'x')}{term(b, '')} mod {p}: {points.length + 1} points, with the one at infinity
        </figcaption>
        <Plot {p} {points} step={steps[step - 1]} onpick={pick} />
      </figure>
      <div class="stack">
        <div class="choices">
          <Select
            label="Operation"
            bind:value={operation}
            options={[
              { value: 'addition', label: 'Addition' },
              { value: 'doubling', label: 'Doubling' },
              { value: 'key', label: 'Key generation' },
              { value: 'compression', label: 'Point compression' },
            ]}
          />
          <Select
            label={operation === 'key' ? 'Base point G' : 'Point P'}
            hint="Order {pointOrder(form.curve, P)}"
            bind:value={() => formatPoint(P), (name) => (form.P = name)}
            {options}
          />
          {#if operation === 'addition'}
            <Select label="Point Q" bind:value={() => formatPoint(Q), (name) => (form.Q = name)} {options} />
          {:else if operation === 'key'}
            <NumberField label="Private key" bind:value={form.privateKey} />
          {/if}
        </div>
        {#if lesson.error}
          <Notice tone="warning">{lesson.error}</Notice>
        {:else}
          <Stepper bind:step count={steps.length} />
          <ol class="stack tight" aria-live="polite" aria-label="Steps">
            {#each steps.slice(0, step) as { text, formula }, index (index)}
              <li aria-current={index === step - 1 ? 'step' : undefined}>
                {text}
                {#if formula}<code>{formula}</code>{/if}
              </li>
            {/each}
          </ol>
        {/if}
      </div>
    </div>
  {/if}
</Card>

<style>
  .settings {
    padding-block: 10px;
  }
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(10rem, 1fr));
    gap: 10px;
  }
  ol {
    padding: 0;
    list-style: inside decimal;
  }
  li {
    padding: 8px 12px;
    border-radius: var(--radius-small);
  }
  [aria-current] {
    background: var(--accent-soft);
  }
  code {
    display: block;
    margin-top: 2px;
    font-weight: 600;
  }
</style>
