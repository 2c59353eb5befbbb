<!-- Sets, replaces or removes the recovery sheet of the selected account on this network. -->
<script lang="ts">
  import type { SheetText } from '../../../background/api/views.ts'
  import { DELAY_DAYS } from '../../../core/protocol/recovery-delay.ts'
  import { ask } from '../../ui/background.ts'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import Notices from '../parts/Notices.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go, goAfter } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { HEIR_DAYS, inDays, readDays } from './delay.ts'
  import DelayField from './DelayField.svelte'
  import { inMemory } from './memory.svelte.ts'
  import NewSheet from './NewSheet.svelte'
  import SheetFields from './SheetFields.svelte'
  import { noSheet, readTyped } from './typed.ts'

  let { heir }: ScreenProps['sheet'] = $props()

  const { account, network, overview } = $derived(wallet)
  const recovery = $derived(overview?.choice ? overview.recovery : undefined)
  const form = new Form()
  const held = inMemory(
    {
      step: 'terms' as 'terms' | 'new' | 'existing',
      days: `${(() => heir)() ? HEIR_DAYS : DELAY_DAYS.usual}`,
      sheet: null as SheetText | null,
      typed: null as SheetText | null,
    },
    { about: wallet.scope, outlastsLock: true },
  )
  /** It may be in force already, so it goes with the screen, and with a lock. */
  let existing = $state(noSheet())

  const readDelay = () => form.read({ days: () => readDays(held.days) }).days

  async function make() {
    readDelay()
    if (!held.sheet) {
      const phrase = await ask('wallet.newPhrase')
      held.sheet = { phrase, code: (await ask('recovery.sheet', { accountId: account.id, phrase })).code }
    }
    held.step = 'new'
  }

  async function review(sheet: SheetText) {
    const terms = await ask('recovery.typedBack', { accountId: account.id, sheet, delayDays: readDelay() })
    await go('review', { intent: { kind: 'recoveryTerms', terms } })
  }
</script>

{#snippet here()}<Untrusted text={network.name} limit={64} />{/snippet}

{#if held.step === 'new' && held.sheet}
  <NewSheet
    paper={{
      sheet: held.sheet,
      days: readDays(held.days),
      name: account.name,
      address: account.address,
      network: network.name,
      forHeir: !!heir,
    }}
    action="Review"
    bind:typed={held.typed}
    onback={() => (held.step = 'terms')}
    ontyped={review}
  />
{:else if held.step === 'existing'}
  <Screen
    title="Use a sheet that you have"
    {form}
    action="Review"
    onback={() => (held.step = 'terms')}
    onsubmit={() => review(readTyped(form, existing))}
  >
    <p class="muted">
      A sheet of this account will then count on {@render here()} too. Note the network on the paper, and the delay if it
      differs.
    </p>
    <SheetFields {form} bind:value={existing} />
    <DelayField {form} bind:value={held.days} />
  </Screen>
{:else}
  <Screen
    title={heir ? 'Name an heir' : 'Recovery sheet'}
    {form}
    action={recovery ? (recovery.delay ? 'Make a new sheet' : 'Make the sheet') : undefined}
    onsubmit={() => recovery && make()}
  >
    <p class="muted">
      {#if heir}
        Give your heir a sheet of paper. With it they can start to take over the account, and finish after a long delay.
        Twofold warns you, and any payment of yours stops them.
      {:else}
        A sheet of paper that brings the account back if you lose your phrase, passkey or hardware wallet. It works only
        after a delay, in which you can stop a thief.
      {/if}
    </p>
    <Stale />
    {#if account.version === 1}
      <Notice>
        The paper's account cannot have a recovery sheet. Move its funds to an account of the newer kind first.
      </Notice>
    {:else if recovery}
      {#if recovery.delay}
        <Notice tone={recovery.wasUsed ? 'warning' : 'info'}>
          A sheet counts on {@render here()}, with a delay of {inDays(recovery.delay)}.
          {#if recovery.wasUsed}Someone has started a recovery with it.{/if}
          An account has one sheet on each network, so a new one takes its place here.
        </Notice>
      {:else}
        <Notice>No sheet counts on {@render here()}. A new one counts only on the networks where you set it.</Notice>
      {/if}
      {#if recovery.addressHasTerms}
        <p class="muted small">
          The sheet that the account was made with still counts on every network where you have not replaced it.
        </p>
      {/if}
      <DelayField {form} bind:value={held.days} />
      <List>
        <Item icon="list" title="Use a sheet that you have" onclick={() => (held.step = 'existing')}>
          Such as from another network
        </Item>
        {#if !heir}
          <Item icon="person" title="Name an heir" onclick={() => goAfter([], 'sheet', { heir: 'yes' })}>
            A sheet with a long delay
          </Item>
        {/if}
        {#if recovery.delay && !overview?.owner}
          <Item
            icon="close"
            title="Remove the sheet"
            onclick={() => go('review', { intent: { kind: 'recoveryTerms', terms: null } })}
          >
            On this network
          </Item>
        {/if}
      </List>
    {:else if overview || !account.address}
      <Notices />
    {:else if !wallet.staleBecause}
      <Spinner label="Asking the node…" />
    {/if}
  </Screen>
{/if}
