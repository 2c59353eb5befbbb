<!-- Where a job stands: a bar and Cancel while it runs, and afterwards why it ended early, if it did. -->
<script lang="ts">
  import { tick } from 'svelte'
  import Button from '../../pages/ui/Button.svelte'
  import Notice from '../../pages/ui/Notice.svelte'
  import type { Progress } from '../base/job.ts'
  import { formatDuration, formatEstimate } from './format.ts'
  import type { JobStatus } from './job.svelte.ts'

  interface Props {
    job: { status: JobStatus; progress?: Progress; error?: string; cancel(): void }
    /** What the job does, shown before its own label. */
    verb?: string
    /** The whole job's expected seconds, if its progress advances evenly in time. Shows the time left. */
    expectedSeconds?: number
  }

  let { job, verb, expectedSeconds }: Props = $props()
  let seconds = $state(0)

  /** What had the focus when the job began: the button that started it, as a rule. */
  let starter: Element | null = null

  function cancel() {
    job.cancel()
    // Cancel is about to vanish, and would take the keyboard's place in the page with it.
    tick().then(() => starter instanceof HTMLElement && starter.focus())
  }

  const share = $derived(job.progress?.total ? job.progress.done / job.progress.total : undefined)
  const label = $derived([verb, job.progress?.label].filter(Boolean).join(' ') || 'Working')
  // Trust moves from the forecast to the pace so far as the job goes on.
  const left = $derived(expectedSeconds && (1 - (share ?? 0)) * (seconds + expectedSeconds * (1 - (share ?? 0))))

  $effect(() => {
    if (job.status !== 'running') return
    const start = performance.now()
    seconds = 0
    starter = document.activeElement
    const interval = setInterval(() => (seconds = (performance.now() - start) / 1000), 1000)
    return () => clearInterval(interval)
  })
</script>

<span class="visually-hidden" role="status">{job.status === 'done' ? 'Finished.' : ''}</span>
{#if job.status === 'running'}
  <div class="running">
    <div class="stack tight">
      <div class="row spread">
        <span>{label}…</span>
        <span class="muted small">{formatDuration(seconds)}{left ? `, about ${formatEstimate(left)} left` : ''}</span>
      </div>
      {#if share}
        <progress aria-label="Progress" value={share}></progress>
      {:else}
        <progress aria-label="Progress"></progress>
      {/if}
    </div>
    <Button onclick={cancel}>Cancel</Button>
  </div>
{:else if job.status === 'cancelled'}
  <Notice>Cancelled.</Notice>
{:else if job.status === 'failed'}
  <Notice tone="danger">{job.error}</Notice>
{/if}

<style>
  .running {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--gap);
  }
</style>
