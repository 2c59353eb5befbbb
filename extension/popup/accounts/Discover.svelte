<script lang="ts">
  import { onMount } from 'svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import { counted } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { setSearchPending } from '../onboarding/pending.ts'
  import Progress from '../parts/Progress.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, goAfter, home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const form = new Form()
  const outcome = draft({ found: null as number | null })
  const done = $derived(outcome.found !== null)

  async function search() {
    outcome.found = (await ask('accounts.discover')).found
    setSearchPending(false)
    await wallet.refresh()
    void wallet.refreshOverview()
  }

  onMount(() => void (done || form.run(search)))
</script>

<Screen
  title="Search for accounts"
  {form}
  action={done ? 'Done' : form.error ? 'Search again' : undefined}
  onsubmit={done ? home : search}
>
  {#if outcome.found !== null}
    <Notice tone={outcome.found ? 'success' : 'info'}>
      {outcome.found ? `Found ${counted(outcome.found, 'account')}` : 'Found no further account'}
      on <Untrusted text={wallet.network.name} />. The wallet now has {counted(
        wallet.state.accounts.length,
        'account',
      )}.
    </Notice>
    <p class="muted">
      Missing one? Search again on the network where you used it, or add it by its address. Falcon, MAYO, SNOVA and
      imported keys come back only from a backup file.
    </p>
    <Button onclick={() => goAfter([], 'accounts')}>Show the accounts</Button>
  {:else if form.busy}
    <p class="muted">Twofold tries every kind of account that your phrase can have. This can take a few minutes.</p>
    <Progress message="accounts.discover" label="Searching…" />
  {/if}
</Screen>
