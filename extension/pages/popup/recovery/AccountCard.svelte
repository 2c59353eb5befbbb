<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const { account } = $derived(wallet)
  const form = new Form()
  const name = $derived(`twofold-card-${account.id.slice(0, 8)}.json`)
  let isOffered = $state(false)

  async function save() {
    saveFile(name, await ask('recovery.card', { accountId: account.id }), 'application/json')
    isOffered = true
  }

  // A page cannot see whether a download was cancelled, so the user says that the file is there.
  async function confirm() {
    await ask('recovery.cardSaved', { accountId: account.id })
    await wallet.refresh()
    void wallet.refreshOverview()
    back()
  }
</script>

{#if !account.card}
  <Screen title="Account card"><Notice>This account needs no card.</Notice></Screen>
{:else if isOffered}
  <Screen title="Check the account card" {form} action="I have the file" onsubmit={confirm}>
    <p>Look for <strong>{name}</strong> among your downloads, and copy it to a place away from this device.</p>
    <p class="muted">It holds no secret, so a mail to yourself or a cloud folder will do.</p>
    <Button icon="deposit" onclick={() => form.run(save)}>Save it again</Button>
  </Screen>
{:else}
  <Screen title="Save the account card" {form} action="Save the card" onsubmit={save}>
    <p>
      Your recovery phrase alone cannot find <strong><Untrusted text={account.name} limit={64} /></strong>. Together
      with this small file it can, with no delay.
    </p>
    <p class="muted">The card moves nothing. Whoever reads it learns the account's address, and so its balance.</p>
    {#if !account.address}<Notice>The account shows its address once you have saved the card.</Notice>{/if}
  </Screen>
{/if}
