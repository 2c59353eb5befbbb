<script lang="ts">
  import { parsePhrase } from '../../../core/input/phrase.ts'
  import { DEFAULT_CHOICE } from '../../../core/protocol/choice.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import { NEW_VERSION } from '../parts/kinds.ts'
  import PassphraseField from '../parts/PassphraseField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { goAfter } from '../shell/navigation.svelte.ts'
  import { setSearchPending } from '../shell/pending.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { nextAccountName } from './added.ts'

  const form = new Form()
  let name = $state(nextAccountName())
  let text = $state('')
  let passphrase = $state('')

  async function add() {
    const fields = form.read({ name: () => readName(name), phrase: () => parsePhrase(text) })
    await ask('accounts.importPhrase', {
      ...fields,
      passphrase,
      choice: DEFAULT_CHOICE,
      version: NEW_VERSION,
    })
    setSearchPending(true)
    await wallet.refresh()
    await goAfter([], 'discover')
  }
</script>

<Screen title="Import a phrase" {form} action="Import" onsubmit={add}>
  <Field label="Name" maxlength={NAME_LIMIT} bind:value={name} {...form.field('name')} />
  <Field label="Recovery phrase" rows={4} bind:value={text} {...form.field('phrase')} />
  <PassphraseField bind:value={passphrase} />
  <p class="muted small">
    The phrase gets an Enforced account, and its other accounts are searched for. The first address that other wallets
    show for it is that account's fee address. Keep this phrase too: your first one does not restore it.
  </p>
</Screen>
