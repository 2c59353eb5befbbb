<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { readPassword } from '../parts/fields.ts'
  import PasswordField from '../parts/PasswordField.svelte'
  import PhraseWords from '../parts/PhraseWords.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const form = new Form()
  let password = $state('')
  let phrases = $state.raw<string[]>()
  let passphrases = $state.raw<string[]>([])

  async function show() {
    const proof = form.read({ password: () => readPassword(password) })
    const hasAny = wallet.state.hasPassphrase || wallet.state.accounts.some(({ phrase }) => phrase?.hasPassphrase)
    if (hasAny) passphrases = await ask('wallet.passphrases', proof)
    phrases = await ask('wallet.phrases', proof)
    password = ''
  }
</script>

<Screen title="Recovery phrase" {form} action={phrases ? 'Hide' : 'Show'} onsubmit={phrases ? back : show}>
  <Notice tone="warning">Whoever sees the words has your funds. No honest person or page ever asks for them.</Notice>
  {#if phrases}
    {#each phrases as phrase, i (i)}
      {#if phrases.length > 1}<h2>Phrase {i + 1}</h2>{/if}
      <PhraseWords {phrase} />
      {#if passphrases[i]}
        <Field
          label="Its passphrase"
          type="password"
          readonly
          value={passphrases[i]}
          hint="Without it, these words open another, empty wallet."
        />
      {/if}
    {/each}
  {:else}
    <PasswordField {form} focus bind:value={password} />
  {/if}
</Screen>
