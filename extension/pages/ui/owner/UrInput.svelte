<!-- Takes a hardware wallet's code by camera or as pasted text. What `onread` throws is shown. -->
<script lang="ts">
  import { parseUr, type Ur } from '../../../core/protocol/airgap/ur.ts'
  import Button from '../Button.svelte'
  import Field from '../Field.svelte'
  import Notice from '../Notice.svelte'
  import { Task } from '../task.svelte.ts'
  import Untrusted from '../Untrusted.svelte'
  import Scanner from './Scanner.svelte'

  let { what, onread }: { what: string; onread: (ur: Ur) => unknown } = $props()

  const task = new Task()
  let scanning = $state(false)
  let text = $state('')

  function scanned(result: Ur | Error) {
    scanning = false
    if (result instanceof Error) task.error = result.message
    else void task.run(() => onread(result))
  }

  function scan() {
    task.error = ''
    scanning = true
  }
</script>

{#if scanning}
  <Scanner ondone={scanned} />
  <Button wide onclick={() => (scanning = false)}>Stop the camera</Button>
{:else}
  <Button variant="primary" wide busy={task.busy} onclick={scan}>Scan the {what}</Button>
  <Field label="Or paste the {what}" placeholder="UR:…" rows={2} mono bind:value={text} />
  {#if text}
    <Button wide busy={task.busy} onclick={() => task.run(() => onread(parseUr(text)))}>Use the pasted {what}</Button>
  {/if}
{/if}
{#if task.error}
  <div {@attach (node) => node.scrollIntoView({ block: 'nearest' })}>
    <Notice tone="danger"><Untrusted text={task.error} /></Notice>
  </div>
{/if}
