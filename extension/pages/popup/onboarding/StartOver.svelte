<!-- The way out when the vault cannot be opened. It is put aside, never deleted. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import { Task } from '../../ui/task.svelte.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { title, first, children }: { title: string; first?: boolean; children: Snippet } = $props()

  const form = new Form()
  const copy = new Task()
  let ready = $state(false)

  const saveCopy = async () => saveFile('twofold-vault-raw.json', await ask('wallet.rawCopy'), 'application/json')

  async function setAside() {
    await ask('wallet.setAside')
    await wallet.refresh()
    home()
  }
</script>

<Screen {title} {first} {form} action="Set it aside and restore" danger disabled={!ready} onsubmit={setAside}>
  {@render children()}
  <Card title="1. Keep a copy">
    <p class="muted">The stored wallet as it is, still encrypted.</p>
    <Button icon="deposit" busy={copy.busy} onclick={() => copy.run(saveCopy)}>Save a raw copy</Button>
    {#if copy.error}<p class="error-text" role="alert">{copy.error}</p>{/if}
  </Card>
  <Card title="2. Restore">
    <p class="muted">
      You start again from your phrase or backup file. The stored wallet stays in this browser, encrypted: “Restore from
      a backup file” offers it for saving.
    </p>
    <Checkbox bind:checked={ready}>I have my recovery phrase or a backup file</Checkbox>
  </Card>
</Screen>
