<script lang="ts">
  import { parsePhrase } from '../../../core/input/phrase.ts'
  import { DEFAULT_CHOICE } from '../../../core/protocol/choice.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import { newPasswordParsers } from '../parts/fields.ts'
  import { NEW_VERSION } from '../parts/kinds.ts'
  import NewPasswordFields from '../parts/NewPasswordFields.svelte'
  import PassphraseField from '../parts/PassphraseField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { home } from '../shell/navigation.svelte.ts'
  import { dropPendingPhrase, setSearchPending } from '../shell/pending.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const form = new Form()
  let text = $state('')
  let passphrase = $state('')
  let secret = $state({ password: '', repeat: '' })

  async function restore() {
    const { phrase, newPassword } = form.read({ phrase: () => parsePhrase(text), ...newPasswordParsers(secret) })
    await ask('wallet.create', {
      password: newPassword,
      phrase,
      passphrase,
      choice: DEFAULT_CHOICE,
      restored: true,
      version: NEW_VERSION,
    })
    await dropPendingPhrase()
    setSearchPending(true)
    await wallet.refresh()
    home()
  }
</script>

<Screen title="Restore from a phrase" {form} action="Restore" onsubmit={restore}>
  <Field
    label="Recovery phrase"
    rows={3}
    hint="12 to 24 words, from Twofold or from another wallet."
    bind:value={text}
    {...form.field('phrase')}
  />
  <PassphraseField bind:value={passphrase} />
  <NewPasswordFields {form} bind:value={secret} />
  <details>
    <summary>Advanced</summary>
    <div class="stack muted small">
      <p>
        The first address of a phrase from MetaMask or the like becomes the fee address of a new account. “Move in”
        brings its funds over.
      </p>
      <p>
        Accounts with Falcon, MAYO or SNOVA keys, or with imported keys, need your backup file instead. A guarded or
        recovered account also needs its account card, which you add afterwards.
      </p>
    </div>
  </details>
</Screen>
