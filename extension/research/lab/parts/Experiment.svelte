<!-- One experiment: what it is, its settings folded away, one button, its progress, and its results as `children`. -->
<script lang="ts">
  import type { ComponentProps, Snippet } from 'svelte'
  import Button from '../../../pages/ui/Button.svelte'
  import Card from '../../../pages/ui/Card.svelte'
  import JobProgress from '../../ui/JobProgress.svelte'
  import { onChange } from './on-change.svelte.ts'

  interface Props {
    title: string
    action: string
    job: ComponentProps<typeof JobProgress>['job'] & { reset(): void }
    /** All that the results depend on. A change to any of it clears them, and any error. */
    inputs: unknown
    /** Clears what is kept beside the job. */
    onforget?: () => void
    onrun: () => void
    onreset?: () => void
    about: Snippet
    /** Choices that are always in view. */
    choices?: Snippet
    settings?: Snippet
    children?: Snippet
  }

  let { title, action, job, inputs, onforget, onrun, onreset, about, choices, settings, children }: Props = $props()

  onChange(
    () => inputs,
    () => {
      job.reset()
      onforget?.()
    },
  )

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (job.status !== 'running') onrun()
  }
</script>

<Card {title}>
  <p class="muted prose">{@render about()}</p>
  <form class="stack" onsubmit={submit}>
    {@render choices?.()}
    {#if settings}
      <details>
        <summary>Vary the settings</summary>
        <div class="stack settings">
          {@render settings()}
          {#if onreset}<div><Button small icon="rotate" onclick={onreset}>Restore the defaults</Button></div>{/if}
        </div>
      </details>
    {/if}
    <div><Button type="submit" variant="primary" busy={job.status === 'running'}>{action}</Button></div>
  </form>
  <JobProgress {job} />
  {@render children?.()}
</Card>

<style>
  .settings {
    padding-top: 10px;
  }
</style>
