<script lang="ts">
  import { MIB } from '../../../core/input/file-text.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import { showAdded } from '../accounts/added.ts'
  import ChooseFile from '../parts/ChooseFile.svelte'
  import { required } from '../parts/fields.ts'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'

  const form = new Form()
  let text = $state('')

  const add = async (file: string | Uint8Array) => showAdded(await ask('recovery.addByCard', { file }))
  const readText = () => form.read({ text: () => required(text.trim(), 'Choose the file or paste its text.') }).text
</script>

<Screen title="Add from a card" {form} action="Add the account" onsubmit={() => add(readText())}>
  <p class="muted">
    An account card brings back a guarded or recovered account. This wallet must hold the recovery phrase that the card
    was made with.
  </p>
  <ChooseFile
    label="Account card"
    hint="Its name starts with twofold-card."
    maxBytes={MIB}
    onclear={() => (text = '')}
    onfile={add}
  />
  <Field label="Or its text" rows={5} mono bind:value={text} {...form.field('text')} />
</Screen>
