<script lang="ts">
  import { MIB } from '../../../core/input/file-text.ts'
  import Field from '../../ui/Field.svelte'
  import ChooseFile from '../parts/ChooseFile.svelte'
  import { required } from '../parts/fields.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'

  const form = new Form()
  const fields = draft({ text: '' })

  const review = (file: string | Uint8Array) => go('review', { intent: { kind: 'submit', file } })
  const readText = () =>
    form.read({ text: () => required(fields.text.trim(), 'Choose the file or paste its text.') }).text
</script>

<Screen title="Submit an operation" {form} action="Review" onsubmit={() => review(readText())}>
  <p class="muted">
    Put an operation that another wallet signed and exported on the chain. You pay only its gas, and cannot change what
    it does.
  </p>
  <ChooseFile label="Operation file" maxBytes={2 * MIB} onclear={() => (fields.text = '')} onfile={review} />
  <Field label="Or its text" rows={5} mono bind:value={fields.text} {...form.field('text')} />
</Screen>
