<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import Icon from '../../ui/Icon.svelte'
  import Notice from '../../ui/Notice.svelte'
  import EntryItem from '../activity/EntryItem.svelte'
  import List from '../parts/List.svelte'
  import { moveOffer } from '../parts/move-offer.ts'
  import { knownNames } from '../parts/names.svelte.ts'
  import Notices from '../parts/Notices.svelte'
  import PriceNote from '../parts/PriceNote.svelte'
  import Stale from '../parts/Stale.svelte'
  import { worthOf } from '../parts/worth.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import { isSearchPending } from '../shell/pending.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import AccountBalance from './AccountBalance.svelte'
  import Activity from './Activity.svelte'
  import Assets from './Assets.svelte'
  import FeeAddressNeeds from './FeeAddressNeeds.svelte'
  import RecoveryAlerts from './RecoveryAlerts.svelte'
  import TopBar from './TopBar.svelte'

  const ACTIONS = [
    ['send', 'Send', 'send'],
    ['receive', 'Receive', 'receive'],
    ['addFunds', 'Add funds', 'plus'],
    ['more', 'More', 'more'],
  ] as const

  const { overview, account } = $derived(wallet)
  const nameOf = knownNames()
  const offer = $derived(moveOffer())
  const total = $derived(overview && worthOf(wallet.network.chainId, overview))
  const owed = $derived(wallet.entries?.filter((entry) => entry.owed) ?? [])
  // With nothing to send, gas and the network's set-up are not a concern yet. Adding funds sees to both.
  const isEmpty = $derived(overview?.balance === 0n && overview.tokens.every(({ balance }) => !balance))
  const isUnfunded = $derived(isEmpty && !overview!.created && overview!.feeBalance === 0n)
</script>

<Screen title="Twofold">
  {#snippet header()}<TopBar />{/snippet}
  <RecoveryAlerts />
  <AccountBalance {total} />
  {#if account.address}
    <nav aria-label="Actions">
      {#each ACTIONS as [screen, label, icon] (screen)}
        <button type="button" class={{ main: screen === (isEmpty ? 'addFunds' : 'send') }} onclick={() => go(screen)}>
          <Icon name={icon} size={20} />{label}
        </button>
      {/each}
    </nav>
  {/if}

  <Stale />
  {#if isSearchPending()}
    <Notice>
      The accounts of your phrase have not been searched for yet.
      {#snippet actions()}<Button small onclick={() => go('discover')}>Search now</Button>{/snippet}
    </Notice>
  {/if}
  {#if overview?.recovery?.hasUnsentStart}
    <Notice tone="warning">
      Your recovery has not started yet.
      {#snippet actions()}<Button small onclick={() => go('recovery')}>Go on with it</Button>{/snippet}
    </Notice>
  {/if}
  <Notices except={isUnfunded ? ['fee', 'contracts'] : []} />
  {#if owed.length > 0}
    <List title="Not paid">
      {#each owed as entry (entry.id)}<EntryItem {entry} {nameOf} />{/each}
    </List>
  {/if}
  {#if overview}
    <FeeAddressNeeds {overview} />
    <Assets {overview} />
  {/if}
  {#if account.address}<Activity account={account.address} {nameOf} />{/if}
  {#if total && !isEmpty}<PriceNote {total} />{/if}
  {#if offer}<Button variant="ghost" small onclick={() => go('move')}>{offer.title}</Button>{/if}
</Screen>

<style>
  nav {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 8px;
  }
  button {
    display: grid;
    justify-items: center;
    gap: 3px;
    padding: 10px 0 8px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    font-size: 0.75rem;
    font-weight: 600;
    cursor: pointer;
  }
  button:not(.main) :global(svg) {
    color: var(--accent);
  }
  button:hover {
    background: var(--accent-soft);
  }
  .main {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  .main:hover {
    background: var(--accent-hover);
  }
</style>
