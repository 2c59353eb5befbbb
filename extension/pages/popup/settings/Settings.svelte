<script lang="ts">
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import { counted, errorText } from '../../ui/format.ts'
  import Select from '../../ui/Select.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go, home } from '../shell/navigation.svelte.ts'
  import { openTab } from '../shell/page.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import Lookups from './Lookups.svelte'

  const MINUTES = [1, 2, 5, 15, 30, 60, 240, 1440]

  const form = new Form()
  let minutes = $derived(wallet.state.autoLockMinutes)
  const options = $derived(
    [...new Set([...MINUTES, minutes])]
      .sort((a, b) => a - b)
      .map((value) => ({ value, label: value % 60 ? counted(value, 'minute') : counted(value / 60, 'hour') })),
  )

  // Not through `form.run`, which drops a second call: the arrow keys change a list several times in a row.
  async function setAutoLock() {
    try {
      await ask('wallet.setAutoLock', { minutes })
    } catch (error) {
      form.error = errorText(error)
      minutes = wallet.state.autoLockMinutes
    }
  }

  async function lock() {
    await ask('wallet.lock')
    await wallet.refresh()
    home()
  }
</script>

<Screen title="Settings" {form}>
  {#snippet aside()}<Button variant="ghost" small icon="lock" onclick={() => form.run(lock)}>Lock</Button>{/snippet}
  <List>
    <Item icon="globe" title="Networks" onclick={() => go('networks')} />
    <Item icon="person" title="Contacts" onclick={() => go('contacts')} />
    <Item icon="external" title="Connected sites" onclick={() => go('sites')} />
    <Item icon="info" title="Privacy" onclick={() => go('privacy')} />
  </List>
  <List title="Security">
    {#if wallet.account.version !== 1}<Item icon="key" title="Devices" onclick={() => go('devices')} />{/if}
    <Item icon="deposit" title="Save a backup file" onclick={() => go('backup')} />
    <Item icon="file" title="Restore from a backup file" onclick={() => go('restoreBackup')} />
    <Item icon="list" title="Show the recovery phrase" onclick={() => go('phrase')} />
    <Item icon="lock" title="Change the password" onclick={() => go('password')} />
  </List>
  <Select label="Lock when unused for" {options} bind:value={minutes} onchange={setAutoLock} />
  <Lookups {form} />
  <List title="In a new tab">
    <Item icon="shield" title="Verifier" onclick={() => openTab('verifier/index.html')} />
    <Item icon="chart" title="Benchmarks" onclick={() => openTab('bench/index.html')} />
    <Item icon="search" title="Lab" onclick={() => openTab('lab/index.html')} />
  </List>
</Screen>
