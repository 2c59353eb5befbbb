<script lang="ts">
  import Amount from '../../ui/Amount.svelte'
  import Button from '../../ui/Button.svelte'
  import Icon from '../../ui/Icon.svelte'
  import Notice from '../../ui/Notice.svelte'
  import EntryItem from '../activity/EntryItem.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { moveOffer } from '../parts/move-offer.ts'
  import Notices from '../parts/Notices.svelte'
  import Stale from '../parts/Stale.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { isSearchPending } from '../shell/pending.ts'
  import Screen from '../shell/Screen.svelte'
  import { isUnderWay, wallet } from '../shell/wallet.svelte.ts'
  import AccountBalance from './AccountBalance.svelte'
  import FeeBalance from './FeeBalance.svelte'
  import RecoveryAlerts from './RecoveryAlerts.svelte'
  import TopBar from './TopBar.svelte'

  const RECENT = 3
  const ACTIONS = [
    ['send', 'Send', 'send'],
    ['receive', 'Receive', 'receive'],
    ['deposit', 'Deposit', 'deposit'],
    ['withdraw', 'Withdraw', 'withdraw'],
    ['verify', 'Verify', 'shield'],
    ['more', 'More', 'more'],
  ] as const

  const { overview } = $derived(wallet)
  const offer = $derived(moveOffer())
  const entries = $derived(wallet.entries ?? [])
  const open = $derived(entries.filter((entry) => isUnderWay(entry) || entry.state === 'executable'))
  const owed = $derived(entries.filter((entry) => entry.owed))
  const recent = $derived(entries.filter((entry) => !open.includes(entry) && !entry.owed).slice(0, RECENT))
</script>

<Screen title="Twofold">
  {#snippet header()}<TopBar />{/snippet}
  <RecoveryAlerts />
  <AccountBalance />
  {#if wallet.account.address}
    <nav aria-label="Actions">
      {#each ACTIONS as [screen, label, icon] (screen)}
        <button type="button" onclick={() => go(screen)}><span><Icon name={icon} size={20} /></span>{label}</button>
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
  <Notices />
  {#if open.length > 0}
    <List title="Under way">
      {#each open as entry (entry.id)}<EntryItem {entry} />{/each}
    </List>
  {/if}
  {#if owed.length > 0}
    <List title="Not paid">
      {#each owed as entry (entry.id)}<EntryItem {entry} />{/each}
    </List>
  {/if}

  {#if overview}
    <FeeBalance {overview} />
    {#if offer}<Button variant="ghost" small onclick={() => go('move')}>{offer.title}</Button>{/if}
    <List title="Tokens in the account">
      {#snippet aside()}
        <Button variant="ghost" small onclick={() => go('tokens')}>
          {overview.tokens.length ? 'Manage' : 'Add a token'}
        </Button>
      {/snippet}
      {#each overview.tokens as { token, balance } (token.address)}
        <Item title={token.name || token.symbol} onclick={() => go('send', { token: token.address })}>
          {#snippet value()}
            {#if balance === null}
              <span class="muted">No answer</span>
            {:else}
              <Amount value={balance} decimals={token.decimals} symbol={token.symbol} short />
            {/if}
          {/snippet}
        </Item>
      {/each}
    </List>
  {/if}
  {#if wallet.account.address}
    <List title="Recent activity">
      {#snippet aside()}<Button variant="ghost" small onclick={() => go('history')}>History</Button>{/snippet}
      {#each recent as entry (entry.id)}<EntryItem {entry} />{/each}
    </List>
  {/if}
</Screen>

<style>
  nav {
    display: flex;
    justify-content: space-between;
    margin: 0 2px 2px;
  }
  button {
    display: grid;
    justify-items: center;
    gap: 5px;
    padding: 2px 0;
    border: 0;
    border-radius: 12px;
    background: none;
    font-size: 0.75rem;
    font-weight: 500;
    cursor: pointer;
  }
  button span {
    display: grid;
    place-items: center;
    width: 44px;
    height: 44px;
    border: 1px solid var(--border);
    border-radius: 50%;
    background: var(--surface);
    color: var(--accent);
    box-shadow: var(--shadow);
  }
  button:hover span {
    background: var(--accent-soft);
  }
  button:first-child span {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  button:first-child:hover span {
    background: var(--accent-hover);
  }
</style>
