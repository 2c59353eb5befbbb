<!-- Reads one chosen or dropped file. One above `maxBytes` is refused unread. What `onfile` throws is shown. -->
<script lang="ts">
  import { errorText } from './format.ts'
  import Labelled from './Labelled.svelte'
  import { visibleText } from './untrusted.ts'

  interface Props {
    label: string
    maxBytes: number
    hint?: string
    error?: string
    accept?: string
    onfile: (bytes: Uint8Array, name: string) => unknown
    /** Called on every new choice, before the file is read: what came from the last one no longer holds. */
    onclear?: () => void
  }

  let { label, maxBytes, hint, error, accept, onfile, onclear }: Props = $props()
  let problem = $state('')
  let chosen = $state.raw<File>()

  function size(bytes: number) {
    const [unit, length] = bytes >= 2 ** 20 ? ['MiB', 2 ** 20] : ['KiB', 2 ** 10]
    return `${Math.ceil((bytes / length) * 10) / 10} ${unit}`
  }

  async function read(input: HTMLInputElement) {
    const file = input.files?.[0]
    // A browser reports no change when the same name is chosen again, as it is once the file has been mended.
    input.value = ''
    chosen = file
    problem = ''
    onclear?.()
    if (!file) return
    try {
      if (file.size > maxBytes)
        throw new Error(`This file is too large: ${size(file.size)}. The limit is ${size(maxBytes)}.`)
      const bytes = new Uint8Array(await file.arrayBuffer())
      // A slow read must not overtake a later choice.
      if (chosen === file) await onfile(bytes, file.name)
    } catch (error) {
      if (chosen === file) problem = errorText(error)
    }
  }
</script>

<Labelled {label} {hint} error={problem || error}>
  {#snippet control(ties)}
    <div class="picker">
      <span class="button" aria-hidden="true">Choose a file</span>
      <span class="name" aria-live="polite">{chosen && !problem ? visibleText(chosen.name) : 'or drop it here'}</span>
      <input {...ties} type="file" title="" {accept} onchange={(event) => read(event.currentTarget)} />
    </div>
  {/snippet}
</Labelled>

<style>
  .picker {
    position: relative;
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 8px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-small);
    background: var(--surface);
  }
  .picker:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  .button {
    flex: none;
    padding: 6px 11px;
    border-radius: 8px;
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }
  .name {
    color: var(--muted);
    overflow-wrap: anywhere;
  }
  /* The input is emptied after each choice, so its own text would say that no file is chosen. */
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
