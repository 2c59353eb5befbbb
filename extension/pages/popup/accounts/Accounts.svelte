<script lang="ts">
  import type { AccountView, Contact } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Badge from '../../ui/Badge.svelte'
  import Button from '../../ui/Button.svelte'
  import { age, errorText } from '../../ui/format.ts'
  import { formatMoney } from '../../ui/money.ts'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import Avatar from '../parts/Avatar.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { worthOf } from '../parts/worth.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { go, home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const FRESH_FOR = 60_000
  const form = new Form()
  const hidden = $derived(wallet.state.accounts.filter((it) => it.hidden))
  let watched = $state.raw<Contact[]>([])
  ask('watched.list').then(
    (list) => (watched = list),
    (error: unknown) => (form.error = errorText(error)),
  )

  // Asking the node about every account at once tells it that they belong together, so only "All accounts" does.
  const lastOverview = ({ id, address }: AccountView) =>
    address ? ask('accounts.lastOverview', { accountId: id }) : null

  async function select(accountId: string, then: () => unknown) {
    await ask('accounts.select', { accountId })
    await wallet.refresh()
    await then()
  }

  async function show(accountId: string) {
    await ask('accounts.hide', { accountId, hidden: false })
    await wallet.refresh()
  }
</script>

<Screen title="Accounts" {form}>
  <List>
    <Item icon="globe" title="All accounts" onclick={() => go('portfolio')}>On every network that you use</Item>
  </List>
  <List>
    {#each wallet.state.accounts.filter((it) => !it.hidden) as account (account.id)}
      {const current = $derived(account.id === wallet.account.id)}
      <Item title={account.name} {current} onclick={() => form.run(() => select(account.id, home))}>
        {#snippet picture()}<span class={['ring', { current }]}>
            <Avatar address={account.address} size={28} />
          </span>{/snippet}
        {#if account.address}<Address value={account.address} short />{:else}Needs a backup{/if}
        {#snippet value()}
          {#await lastOverview(account) then overview}
            {#if overview}
              {const worth = $derived(worthOf(wallet.network.chainId, overview))}
              <strong>
                {#if worth}{formatMoney(worth.usd)}{:else}<Amount value={overview.balance} glance />{/if}
              </strong>
              {#if overview.choice && overview.choice.protection !== 'enforced'}<ProtectionBadge
                  protection={overview.choice.protection}
                />{/if}
              {#if wallet.now - overview.updatedAt > FRESH_FOR}
                <span class="muted small">{age(overview.updatedAt, wallet.now)}</span>
              {/if}
            {:else}
              <span class="muted small">Not read yet</span>
            {/if}
          {:catch}
            <span class="muted small">Not read yet</span>
          {/await}
        {/snippet}
        {#snippet action()}
          <Button
            variant="ghost"
            small
            icon="info"
            aria-label="Details of {visibleText(account.name)}"
            onclick={() => form.run(() => select(account.id, () => go('account')))}
          />
        {/snippet}
      </Item>
    {/each}
  </List>
  {#if watched.length > 0}
    <List title="Watched, with no key">
      {#each watched as { address, name } (address)}
        <Item icon="eye" title={name} onclick={() => go('watched', { address })}>
          <Address value={address} short />
          {#snippet value()}<Badge>Watch only</Badge>{/snippet}
        </Item>
      {/each}
    </List>
  {/if}
  {#if hidden.length > 0}
    <details>
      <summary>Hidden accounts ({hidden.length})</summary>
      <List>
        {#each hidden as { id, name, address } (id)}
          <Item title={name}>
            {#if address}<Address value={address} short />{:else}Needs a backup{/if}
            {#snippet action()}
              <Button small aria-label="Show {visibleText(name)}" onclick={() => form.run(() => show(id))}>Show</Button>
            {/snippet}
          </Item>
        {/each}
      </List>
    </details>
  {/if}
  {#snippet footer()}
    <Button variant="primary" wide icon="plus" onclick={() => go('addAccount')}>Add an account</Button>
  {/snippet}
</Screen>

<style>
  .ring {
    display: flex;
    padding: 2px;
    border: 2px solid transparent;
    border-radius: 50%;
  }
  .current {
    border-color: var(--accent);
  }
</style>
