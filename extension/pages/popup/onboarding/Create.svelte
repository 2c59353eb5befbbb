<script lang="ts">
  import { InputError } from '../../../core/input/errors.ts'
  import { DEFAULT_CHOICE } from '../../../core/protocol/choice.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { newPasswordParsers } from '../parts/fields.ts'
  import { NEW_VERSION } from '../parts/kinds.ts'
  import NewPasswordFields from '../parts/NewPasswordFields.svelte'
  import PhraseWords from '../parts/PhraseWords.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { home } from '../shell/navigation.svelte.ts'
  import { dropPendingPhrase, pendingPhrase, setRecoveryPending, setSearchPending } from '../shell/pending.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { recover }: ScreenProps['create'] = $props()

  const form = new Form()
  let step = $state(1)
  let secret = $state({ password: '', repeat: '' })
  let phrase = $state('')
  // One word from each third, so that a list which breaks off is noticed.
  const checks = $state([0, 8, 16].map((first) => ({ index: first + Math.floor(Math.random() * 8), typed: '' })))

  void form.run(async () => (phrase = await pendingPhrase()))

  function checkWord({ index, typed }: (typeof checks)[number]) {
    if (typed.trim().toLowerCase() === phrase.split(' ')[index]) return
    throw new InputError(`That is not word ${index + 1} of your list.`)
  }

  async function create() {
    const words = Object.fromEntries(checks.map((check) => [`word${check.index}`, () => checkWord(check)]))
    form.read({ ...words, ...newPasswordParsers(secret) })
    await ask('wallet.create', { password: secret.password, phrase, choice: DEFAULT_CHOICE, version: NEW_VERSION })
    await dropPendingPhrase()
    setSearchPending(false)
    setRecoveryPending(!!recover)
    await wallet.refresh()
    home()
  }
</script>

{#snippet count()}<span class="muted small count">{step} of 2</span>{/snippet}

{#if step === 1}
  <Screen
    title="Your recovery phrase"
    {form}
    action="I have written it down"
    disabled={!phrase}
    onsubmit={() => step++}
    aside={count}
  >
    {#if recover}
      <Notice>
        First make a wallet of your own, for the recovered account to go to. These are its words: keep them apart from
        the sheet, which comes next.
      </Notice>
    {/if}
    <p class="muted">Write these 24 words on paper, in order. They bring back your account if you lose this device.</p>
    {#if phrase}<PhraseWords {phrase} />{/if}
    <Notice tone="warning">Whoever has the words has your funds. Never type them into a web page.</Notice>
  </Screen>
{:else}
  <Screen
    title="Secure your wallet"
    {form}
    action="Create the wallet"
    onback={() => step--}
    onsubmit={create}
    aside={count}
  >
    <p class="muted">Type three words from your paper.</p>
    <div class="words">
      {#each checks as check (check.index)}
        <Field label="Word {check.index + 1}" bind:value={check.typed} {...form.field(`word${check.index}`)} />
      {/each}
    </div>
    <p class="muted">Choose a password that locks the wallet on this device. Nobody can reset it for you.</p>
    <NewPasswordFields {form} bind:value={secret} />
  </Screen>
{/if}

<style>
  .count {
    padding-right: 8px;
  }
  .words {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    align-items: start;
    gap: 8px;
    margin-bottom: 12px;
  }
</style>
