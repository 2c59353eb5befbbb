<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Hero from '../parts/Hero.svelte'
  import PasswordField from '../parts/PasswordField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const form = new Form()
  let password = $state('')

  async function unlock() {
    try {
      await ask('wallet.unlock', { password })
    } finally {
      // A failed try may have found the vault damaged.
      await wallet.refresh()
    }
  }
</script>

<Screen title="Unlock" {form} action="Unlock" onsubmit={unlock}>
  {#snippet header()}<Hero title="Welcome back" lead="Twofold is locked." />{/snippet}
  <PasswordField {form} focus bind:value={password} />
  {#snippet footer()}
    <div class="row spread">
      <Button variant="ghost" small onclick={() => go('forgot')}>Forgot your password?</Button>
      <Button variant="ghost" small onclick={() => go('verify')}>Verify a payment</Button>
    </div>
  {/snippet}
</Screen>
