<!-- Where the recovery of the selected account stands on this network, and the one thing to do next. -->
<script lang="ts">
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import { dateAndTime } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import EntryItem from '../activity/EntryItem.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import Stale from '../parts/Stale.svelte'
  import { back, go, home, navigation } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { isUnderWay, wallet } from '../shell/wallet.svelte.ts'
  import { inDays, timeLeft } from './delay.ts'
  import GasHelp from './GasHelp.svelte'
  import PaidStep from './PaidStep.svelte'

  const { account, network, overview } = $derived(wallet)
  const recovery = $derived(overview?.recovery)
  const pending = $derived(recovery?.pending)
  /** Every step of a recovery is a plain transaction. */
  const sending = $derived(wallet.entries?.filter((entry) => isUnderWay(entry) && !entry.summary.choice) ?? [])
  const rules = $derived(!!overview?.choice && !overview.owner)
  const hasBegun = $derived(recovery?.hasUnsentStart || pending?.isOwn || rules)

  /** The screen below still holds the sheet, if the user came from there. */
  const toSheet = () => (navigation.stack.at(-2)?.name === 'recover' ? back() : go('recover'))
</script>

<Screen title="Recovery">
  <Stale />
  {#if overview}
    <Card>
      <Facts>
        {#if account.address}<Fact label="Account"><Address value={account.address} short /></Fact>{/if}
        <Fact label="Network"><Untrusted text={network.name} limit={64} /></Fact>
        <Fact label="Holds"><Amount value={overview.balance} /></Fact>
      </Facts>
    </Card>
    {#if sending.length > 0}
      <List title="Under way">
        {#each sending as entry (entry.id)}<EntryItem {entry} nameOf={() => undefined} />{/each}
      </List>
    {:else if recovery?.hasUnsentStart}
      <p>
        The recovery has not started yet. Once it has, you wait {inDays(recovery.delay ?? 0)} and then finish it here.
      </p>
      <PaidStep kind="startRecovery" action="Start the recovery" />
    {:else if pending?.isOwn && pending.secondsLeft > 0}
      <Notice title="Time left: {timeLeft(pending.secondsLeft)}">
        Come back after {dateAndTime(pending.readyAt)} to finish. You can close Twofold: its icon shows a mark when it is
        time. Until you finish, the account's present keys can stop the recovery.
      </Notice>
    {:else if pending?.isOwn}
      <Notice tone="success" title="The delay is over">Finish the recovery to take the account.</Notice>
      <PaidStep kind="finishRecovery" action="Finish the recovery" />
    {:else if rules}
      <Notice tone="success" title="This wallet rules the account here">
        Its sheet can recover it again, so keep that safe or replace it.
      </Notice>
      {#if overview.notices.some(({ code }) => code === 'fee')}
        <Notice tone="warning" title="Before the first payment">
          The account's fee address has too little {wallet.coin} for gas. Send it a little, and from then on the account repays
          it.
        </Notice>
        <GasHelp />
      {/if}
    {:else}
      <Notice tone="warning">
        {pending
          ? 'Another wallet is recovering the account here. A new start takes its place.'
          : 'No recovery is under way here. If you started one, the present keys have stopped it.'}
      </Notice>
      <Button variant="primary" wide onclick={toSheet}>Start with the sheet</Button>
    {/if}
    <List>
      {#if hasBegun}
        <Item icon="globe" title="Recover on another network" onclick={toSheet}>The delays can run side by side</Item>
      {/if}
      {#if account.card === 'needed'}
        <Item icon="file" title="Save the account card" onclick={() => go('card')}>Your own phrase needs it</Item>
      {/if}
      {#if pending && overview.choice}
        <Item icon="close" title="Stop the recovery" onclick={() => go('review', { intent: { kind: 'stopRecovery' } })}>
          With the account's present keys
        </Item>
      {/if}
    </List>
  {:else if !wallet.staleBecause}
    <Spinner label="Asking the node…" />
  {/if}
  {#snippet footer()}<Button wide onclick={home}>Go to the wallet</Button>{/snippet}
</Screen>
