<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import Icon from '../../ui/Icon.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import Avatar from '../parts/Avatar.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  const account = $derived(visibleText(wallet.account.name))
  const network = $derived(visibleText(wallet.network.name))
</script>

<div class="bar">
  <h1 class="visually-hidden" tabindex="-1">Wallet</h1>
  <button type="button" class="account" aria-label="Account: {account}" onclick={() => go('accounts')}>
    <Avatar address={wallet.account.address} size={26} /><span>{account}</span><Icon name="down" size={14} />
  </button>
  <button type="button" class="network" aria-label="Network: {network}" onclick={() => go('networks')}>
    <i class={{ live: wallet.overview, down: wallet.staleBecause }}></i><span>{network}</span>
  </button>
  <Button variant="ghost" icon="settings" aria-label="Settings" onclick={() => go('settings')} />
</div>

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 4px;
    height: 54px;
    padding: 0 8px;
  }
  button {
    display: flex;
    align-items: center;
    gap: 7px;
    min-width: 0;
    height: 36px;
    padding: 0 6px;
    border: 0;
    border-radius: 18px;
    background: none;
    font-weight: 600;
    cursor: pointer;
  }
  .account {
    margin-right: auto;
  }
  .network {
    flex: none;
    max-width: 42%;
    height: 30px;
    padding: 0 11px;
    border: 1px solid var(--border);
    background: var(--surface);
    font-size: 0.8125rem;
  }
  button:hover {
    background: var(--surface-2);
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  i {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--border-strong);
  }
  .live {
    background: var(--success);
  }
  .down {
    background: var(--danger);
  }
</style>
