<script lang="ts">
  import { attempt } from '../../../core/input/errors.ts'
  import { MIB } from '../../../core/input/file-text.ts'
  import { isAccountKey } from '../../../core/protocol/account-key.ts'
  import type { Protection } from '../../../core/protocol/choice.ts'
  import { parseKeyBytes } from '../../../core/protocol/key-file.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import ChooseFile from '../parts/ChooseFile.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import Options from '../parts/Options.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { nextAccountName, showAdded } from './added.ts'

  const PROTECTIONS = [
    { value: 'enforced', label: 'Enforced', hint: 'ML-DSA keys only.' },
    { value: 'anchored', label: 'Anchored', hint: 'The same key gives another address.' },
    { value: 'classical', label: 'Classical', hint: 'For a key of 64 hex digits.' },
  ] as const

  const form = new Form()
  const typed = draft({ name: nextAccountName(), protection: 'enforced' as Protection })
  let text = $state('')
  let file = $state.raw<Uint8Array>()
  const bytes = $derived(file ?? attempt(() => parseKeyBytes(text)))
  const namesItself = $derived(bytes instanceof Uint8Array && isAccountKey(bytes))

  function forget() {
    file = undefined
    text = ''
  }

  async function add() {
    const fields = form.read({ name: () => readName(typed.name), key: () => file ?? parseKeyBytes(text) })
    await showAdded(await ask('accounts.importTlv', { ...fields, protection: typed.protection }))
  }
</script>

<Screen title="Import a key" {form} action="Import" onsubmit={add}>
  <Field label="Name" maxlength={NAME_LIMIT} bind:value={typed.name} {...form.field('name')} />
  {#if !file}
    <Field
      label="Exported private key"
      type="password"
      hint="Paste it as hex."
      bind:value={text}
      {...form.field('key')}
    />
  {/if}
  <ChooseFile label="Or its file" maxBytes={MIB} onclear={forget} onfile={(bytes) => (file = parseKeyBytes(bytes))} />
  {#if !namesItself}
    <Options
      legend="The protection that the account was made with"
      options={PROTECTIONS}
      bind:value={typed.protection}
    />
    <p class="muted small">
      A key that version 1 of Twofold exported after a rotation gives another, empty account. Export it again.
    </p>
  {/if}
</Screen>
