<script lang="ts">
  import type { Result } from '../../../background/api/messages.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import { readPassword } from '../parts/fields.ts'
  import PasswordField from '../parts/PasswordField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const form = new Form()
  const name = `twofold-backup-${new Date().toISOString().slice(0, 10)}.json`
  let password = $state('')
  let backup = $state.raw<Result<'backup.export'>>()

  const save = () => saveFile(name, backup!.file, 'application/json')

  async function make() {
    backup = await ask('backup.export', form.read({ password: () => readPassword(password) }))
    password = ''
    save()
  }

  // A page cannot see whether a download was cancelled, so the user says that the file is there.
  async function confirm() {
    await ask('backup.saved', { receipt: backup!.receipt })
    await wallet.refresh()
    void wallet.refreshOverview()
    back()
  }
</script>

{#if backup}
  <Screen title="Check the backup file" {form} action="I have the file" onsubmit={confirm}>
    <p>Look for <strong>{name}</strong> among your downloads, and copy it to a place away from this device.</p>
    <p class="muted">It opens only with the password that you have now, even if you change that later.</p>
    <Button icon="deposit" onclick={save}>Save it again</Button>
  </Screen>
{:else}
  <Screen title="Save a backup file" {form} action="Save the file" onsubmit={make}>
    {#if wallet.state.accounts.some(({ needsBackup }) => needsBackup)}
      <Notice tone="warning">
        The wallet has keys that your recovery phrase cannot restore. Without this file, they are lost with this device.
      </Notice>
    {/if}
    <p class="muted">One encrypted file brings back every account and key.</p>
    <PasswordField {form} focus hint="Your wallet's password. It also encrypts the file." bind:value={password} />
  </Screen>
{/if}
