<script lang="ts">
  import { DEFAULT_CHOICE, isRootChoice } from '../../../core/protocol/choice.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import ChoicePicker from '../parts/ChoicePicker.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import KeySourceFields from '../parts/KeySourceFields.svelte'
  import { KINDS, NEW_VERSION } from '../parts/kinds.ts'
  import Options from '../parts/Options.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { nextAccountName, showAdded } from './added.ts'

  let { link }: ScreenProps['newAccount'] = $props()

  const form = new Form()
  const fields = draft({ name: nextAccountName(), choice: DEFAULT_CHOICE, version: NEW_VERSION })
  const kinds = $derived(
    [NEW_VERSION, 1].map((version, i) => ({
      value: `${version}`,
      label: KINDS[version]!.name + (i === 0 ? ' (recommended)' : ''),
      hint: KINDS[version]!.meaning,
    })),
  )
  let source = $state<KeySourceFields>()
  const firstPhrase = $derived({ number: 1, hasPassphrase: wallet.state.hasPassphrase })

  function pickKind(value: string) {
    fields.version = Number(value)
    if (!isRootChoice(fields.choice)) fields.choice = DEFAULT_CHOICE
  }

  async function create() {
    const named = form.read({ name: () => readName(fields.name) })
    const { choice, version } = fields
    await showAdded(await ask('accounts.create', { ...named, choice, version, link: source?.read() }))
  }
</script>

<Screen title={link ? 'Link an existing key' : 'New account'} {form} action="Create the account" onsubmit={create}>
  <Field label="Name" maxlength={NAME_LIMIT} bind:value={fields.name} {...form.field('name')} />
  {#if link}
    <p class="muted small">
      The key's own address becomes the fee address of a new account. What lies there stays under ECDSA alone until you
      move it in.
    </p>
    <KeySourceFields {form} message="accounts.create" bind:this={source} />
  {/if}
  {#if kinds.length > 1}
    <Options legend="Kind of account" options={kinds} bind:value={() => `${fields.version}`, pickKind} />
  {/if}
  <ChoicePicker version={fields.version} phrase={link ? null : firstPhrase} bind:value={fields.choice} />
</Screen>
