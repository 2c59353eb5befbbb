<!-- Reads one chosen or dropped file. One above `maxBytes` is refused unread. What `onfile` throws is shown. -->
<script lang="ts">
  import { errorText } from './format.ts'
  import Labelled from './Labelled.svelte'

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

  function size(bytes: number) {
    const [unit, length] = bytes >= 2 ** 20 ? ['MiB', 2 ** 20] : ['KiB', 2 ** 10]
    return `${Math.ceil((bytes / length) * 10) / 10} ${unit}`
  }

  async function read(input: HTMLInputElement) {
    const file = input.files?.[0]
    problem = ''
    onclear?.()
    if (!file) return
    try {
      if (file.size > maxBytes) problem = `This file is too large: ${size(file.size)}. The limit is ${size(maxBytes)}.`
      else await onfile(new Uint8Array(await file.arrayBuffer()), file.name)
    } catch (error) {
      problem = errorText(error)
    }
    // A browser reports no change when the same name is chosen again, as it is once the file has been mended.
    if (problem) input.value = ''
  }
</script>

<Labelled {label} {hint} error={problem || error}>
  {#snippet control(ties)}
    <input {...ties} type="file" {accept} onchange={(event) => read(event.currentTarget)} />
  {/snippet}
</Labelled>

<style>
  input {
    width: 100%;
    padding: 8px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-small);
    background: var(--surface);
    color: var(--muted);
    cursor: pointer;
  }
  input::file-selector-button {
    margin-right: 10px;
    padding: 6px 11px;
    border: 0;
    border-radius: 8px;
    background: var(--accent-soft);
    color: var(--accent);
    font: inherit;
    font-weight: 600;
    cursor: pointer;
  }
</style>
