<script lang="ts">
  import type { SearchResult } from '../../../background/api/views.ts'
  import { MIB } from '../../../core/input/file-text.ts'
  import { ask } from '../../ui/background.ts'
  import ChooseFile from '../parts/ChooseFile.svelte'
  import { readPassword, required } from '../parts/fields.ts'
  import PasswordField from '../parts/PasswordField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft } from '../shell/navigation.svelte.ts'
  import { dropPendingPhrase, setSearchPending } from '../shell/pending.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import BackupRestored from './BackupRestored.svelte'
  import SetAside from './SetAside.svelte'

  const form = new Form()
  const outcome = draft({ accounts: null as number | null, search: null as SearchResult | null })
  let file: Uint8Array | undefined
  let password = $state('')

  async function restore() {
    const backup = form.read({
      file: () => required(file, 'Choose the backup file.'),
      password: () => readPassword(password),
    })
    const { accounts } = await ask('backup.restore', backup)
    setSearchPending(true)
    await dropPendingPhrase()
    await wallet.refresh()
    outcome.accounts = accounts
  }

  function forget() {
    file = undefined
    delete form.errors.file
  }
</script>

{#if outcome.accounts === null}
  <Screen title="Restore from a backup file" {form} action="Restore" onsubmit={restore}>
    <p class="muted">
      {wallet.stage === 'empty'
        ? "The file brings back every account and key. Its password becomes this wallet's password."
        : "The file's accounts and keys are added to this wallet. Nothing is removed, and your password stays."}
    </p>
    <ChooseFile
      label="Backup file"
      maxBytes={24 * MIB}
      error={form.errors.file}
      onclear={forget}
      onfile={(bytes) => (file = bytes)}
    />
    <PasswordField
      {form}
      label="Password of the file"
      hint="The wallet's password when the file was saved."
      bind:value={password}
    />
    <SetAside />
  </Screen>
{:else}
  <BackupRestored accounts={outcome.accounts} {outcome} />
{/if}
