<!-- From a typed sheet to a signed start, on one network after another. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { SheetFindings, SheetText } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Select from '../../ui/Select.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import { setRecoveryPending } from '../shell/pending.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { inDays } from './delay.ts'
  import { inMemory } from './memory.svelte.ts'
  import SheetFields from './SheetFields.svelte'
  import { noSheet, readTyped } from './typed.ts'

  const form = new Form()
  const held = inMemory({ typed: noSheet(), sheet: null as SheetText | null })
  const networks = $derived(
    wallet.state.networks.map(({ chainId, name }) => ({ value: chainId, label: visibleText(name) })),
  )
  let found = $state.raw<SheetFindings>()
  /** The id of the sheet's account, if the recovery under way is this wallet's own. */
  let ownId = $state<string>()

  async function inspect(sheet = held.sheet!) {
    const findings = await ask('recovery.inspect', { sheet })
    const accountId = wallet.state.accounts.find(({ address }) => address === findings.address)?.id
    const known = accountId && findings.isPending ? await ask('accounts.overview', { accountId }) : undefined
    ownId = known?.recovery?.pending?.isOwn ? accountId : undefined
    found = findings
  }

  async function look() {
    const sheet = readTyped(form, held.typed)
    // A fault of the network is shown on the next screen, where another one can be chosen.
    await inspect(sheet).catch((error: Error) => {
      if (error.name !== 'InputError') held.sheet = sheet
      throw error
    })
    held.sheet = sheet
  }

  /** The screen is then mounted anew, and looks again. */
  async function switchTo(chainId: number) {
    await ask('networks.select', { chainId })
    await wallet.refresh()
  }

  async function proceed() {
    await (ownId ? ask('accounts.select', { accountId: ownId }) : ask('recovery.signStart', { sheet: held.sheet! }))
    await wallet.refresh()
    await wallet.refreshOverview()
    await go('recovery')
  }

  function retype() {
    held.sheet = null
    found = undefined
    form.error = ''
  }

  onMount(() => {
    setRecoveryPending(false)
    if (held.sheet) void form.run(inspect)
  })
</script>

{#if held.sheet}
  <Screen
    title="What the sheet finds"
    {form}
    action={found?.delay ? (ownId ? 'Show the recovery' : 'Recover it here') : form.error ? 'Try again' : undefined}
    onback={retype}
    onsubmit={found?.delay ? proceed : inspect}
  >
    <Select
      label="Network"
      options={networks}
      hint="Each network is recovered on its own. Look at all that may hold funds."
      disabled={form.busy}
      bind:value={() => wallet.network.chainId, (chainId) => form.run(() => switchTo(chainId))}
    />
    {#if found}
      <Card>
        <Facts>
          <Fact label="Account" stacked><Address value={found.address} /></Fact>
          <Fact label="Holds"><Amount value={found.balance} /></Fact>
          {#if found.delay}<Fact label="Delay">{inDays(found.delay)}</Fact>{/if}
        </Facts>
        <p class="muted small">Tokens are not listed here. They come with the account.</p>
      </Card>
      {#if !found.delay}
        <Notice tone="warning">
          This sheet does not count on this network. It was replaced or removed here, or was made for another network.
        </Notice>
      {:else if ownId}
        <Notice>This wallet is already recovering the account here.</Notice>
      {:else if found.isPending}
        <Notice tone="warning">
          Another wallet has started a recovery here. Yours would take its place, and the delay would start again.
        </Notice>
      {/if}
    {:else if form.busy}
      <Spinner label="Asking the node…" />
    {/if}
    <Button variant="ghost" small onclick={() => go('network')}>Add a network that is not listed</Button>
  </Screen>
{:else}
  <Screen title="Recover with a sheet" {form} action="Find the account" onsubmit={look}>
    <p class="muted">
      Type what is on the recovery sheet. After the sheet's delay, its account belongs to this wallet. The sheet is not
      stored or sent anywhere.
    </p>
    <SheetFields {form} bind:value={held.typed} />
  </Screen>
{/if}
