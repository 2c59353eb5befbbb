<script lang="ts">
  import Amount from '../../ui/Amount.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
</script>

<Screen title="More">
  <List title="Payments">
    <Item icon="list" title="Pay many" onclick={() => go('payMany')}>A whole list at once</Item>
    <Item icon="image" title="NFTs" onclick={() => go('nfts')} />
    <Item icon="deposit" title="Move in" onclick={() => go('moveIn')}>From MetaMask or another wallet</Item>
    <Item icon="clock" title="History" onclick={() => go('history')} />
    <Item icon="chart" title="Books" onclick={() => go('books')}>A spreadsheet of all accounts</Item>
    <Item icon="shield" title="Verify a payment" onclick={() => go('verify')} />
  </List>
  <List title="This account">
    <Item icon="wallet" title="Account details" onclick={() => go('account')} />
    <Item icon="plus" title="Tokens" onclick={() => go('tokens')} />
    <Item icon="fuel" title="Fee address" onclick={() => go('feeAddress')}>
      {#if wallet.overview}<Amount value={wallet.overview.feeBalance} glance /> for{:else}Pays{/if} network fees
    </Item>
  </List>
  <List title="Safety">
    <Item icon="lock" title="Security" onclick={() => go('security')}>Theft, loss, and what to do next</Item>
    {#if wallet.account.version === 2}
      <Item icon="file" title="Recovery sheet" onclick={() => go('sheet')}>For a lost key, or for an heir</Item>
    {/if}
    <Item icon="check" title="Allowances" onclick={() => go('allowances')}>Who may spend your tokens</Item>
  </List>
  <List title="Advanced">
    <Item icon="key" tone="neutral" title="Keys" onclick={() => go('keys')} />
    <Item icon="rotate" tone="neutral" title="Rotate keys" onclick={() => go('rotate')}>New keys, same address</Item>
    <Item icon="file" tone="neutral" title="Submit an operation" onclick={() => go('submit')}>
      Pay the fee for another wallet
    </Item>
  </List>
</Screen>
