<script lang="ts">
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
</script>

<Screen title="More">
  <List title="Payments">
    <Item icon="list" title="Pay many" onclick={() => go('payMany')}>One signature for a whole list</Item>
    <Item icon="image" title="Send an NFT" onclick={() => go('sendNft')} />
    <Item icon="deposit" title="Move in" onclick={() => go('moveIn')}>From MetaMask or another wallet</Item>
    <Item icon="file" title="Submit an operation" onclick={() => go('submit')}>Pay the gas for another wallet</Item>
    <Item icon="clock" title="History" onclick={() => go('history')} />
  </List>
  <List title="This account">
    <Item icon="wallet" title="Account details" onclick={() => go('account')} />
    <Item icon="lock" title="Security" onclick={() => go('security')}>Theft, loss, and what to do next</Item>
    <Item icon="key" title="Keys" onclick={() => go('keys')} />
    <Item icon="rotate" title="Rotate keys" onclick={() => go('rotate')}>New keys or protection, same address</Item>
    {#if wallet.account.version === 2}
      <Item icon="clock" title="Recovery sheet" onclick={() => go('sheet')}>For a lost key, or for an heir</Item>
    {/if}
    <Item icon="plus" title="Tokens" onclick={() => go('tokens')} />
    <Item icon="shield" title="Allowances" onclick={() => go('allowances')}>Token approvals, and revoking them</Item>
  </List>
</Screen>
