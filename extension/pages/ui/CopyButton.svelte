<script lang="ts">
  import Button from './Button.svelte'

  /** `label` is the button's name, such as "Copy address". With `compact`, only an icon shows. */
  let { text, label = 'Copy', compact }: { text: string; label?: string; compact?: boolean } = $props()

  let outcome = $state<'' | 'Copied' | 'Could not copy'>('')
  let timer: ReturnType<typeof setTimeout>
  const icon = $derived(outcome === '' ? 'copy' : outcome === 'Copied' ? 'check' : 'warning')

  async function copy() {
    try {
      await navigator.clipboard.writeText(text)
      outcome = 'Copied'
    } catch {
      outcome = 'Could not copy'
    }
    clearTimeout(timer)
    timer = setTimeout(() => (outcome = ''), 2000)
  }
</script>

<span class="copy">
  {#if compact}
    <Button variant="ghost" small {icon} aria-label={label} title={outcome || label} onclick={copy} />
  {:else}
    <Button small {icon} onclick={copy}>{outcome || label}</Button>
  {/if}
  <span class="visually-hidden" aria-live="polite">{outcome}</span>
</span>

<style>
  .copy {
    position: relative;
    display: inline-flex;
  }
</style>
