<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Notice from '../../ui/Notice.svelte'
  import { newPasswordParsers, readPassword } from '../parts/fields.ts'
  import NewPasswordFields from '../parts/NewPasswordFields.svelte'
  import PasswordField from '../parts/PasswordField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'

  const form = new Form()
  let current = $state('')
  let next = $state({ password: '', repeat: '' })
  let changed = $state(false)

  async function change() {
    const { password, newPassword } = form.read({ password: () => readPassword(current), ...newPasswordParsers(next) })
    await ask('wallet.changePassword', { password, next: newPassword })
    changed = true
  }
</script>

{#if changed}
  <Screen title="Password changed" action="Done" onsubmit={back}>
    <Notice tone="success">Backup files that you saved before still open with the old password.</Notice>
  </Screen>
{:else}
  <Screen title="Change the password" {form} action="Change the password" onsubmit={change}>
    <PasswordField {form} label="Current password" focus bind:value={current} />
    <NewPasswordFields {form} bind:value={next} />
  </Screen>
{/if}
