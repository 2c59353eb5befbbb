<script lang="ts">
  import Button from '../../../pages/ui/Button.svelte'
  import FilePicker from '../../../pages/ui/FilePicker.svelte'
  import { counted } from '../../../pages/ui/format.ts'
  import { saveFile } from '../../../pages/ui/save-file.ts'
  import { MAX_KEY_CONTAINER_BYTES, readKeyContainer, writeKeyContainer } from '../../qds/key-container.ts'
  import { keyFingerprint, simulatedQkdKey, type QkdKey, type QkdLinks } from '../../qds/keys.ts'
  import { formatBytes } from '../parts/format.ts'

  let { files = $bindable(), used }: { files: Partial<QkdLinks>; used: string[] } = $props()

  const LINKS = [
    ['bob', 'Keys of Alice and Bob'],
    ['charlie', 'Keys of Alice and Charlie'],
  ] as const
  const spent = $derived(new Set(used))

  function stock(keys: QkdKey[] | undefined) {
    if (!keys) return 'The JSON answer of a key manager to “Get key”.'
    const unused = keys.filter((key) => !spent.has(keyFingerprint(key)))
    const bytes = unused.reduce((sum, key) => sum + key.bytes.length, 0)
    return `${counted(keys.length, 'key')}, of which ${unused.length} unused: ${formatBytes(bytes)}.`
  }

  function saveSample() {
    const keys = Array.from({ length: 128 }, () => simulatedQkdKey(32))
    saveFile(`${keys[0]!.id}.json`, writeKeyContainer(keys), 'application/json')
  }
</script>

{#each LINKS as [link, label] (link)}
  <FilePicker
    {label}
    hint={stock(files[link])}
    maxBytes={MAX_KEY_CONTAINER_BYTES}
    onfile={(bytes) => (files = { ...files, [link]: readKeyContainer(bytes) })}
    onclear={() => (files = { ...files, [link]: undefined })}
  />
{/each}
<div class="row">
  <Button small icon="deposit" onclick={saveSample}>Save a sample container</Button>
  <span class="muted small">Simulated keys, new each time. Save one for each link.</span>
</div>
