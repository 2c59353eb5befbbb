<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
</script>

<Screen title="Privacy">
  <p>Twofold has no server and no analytics. Your phrase, keys and password stay in this browser.</p>
  <Card title="Your node">
    <p class="small">
      <strong><Untrusted text={new URL(wallet.network.rpcUrl).host} /></strong> sees your IP address, your addresses, what
      you look up, and each payment that you review. So does the node of every other network that you have opened.
    </p>
    <Button small onclick={() => go('network', { chainId: `${wallet.network.chainId}` })}>Use another node</Button>
  </Card>
  <Card title="Everyone">
    <p class="small">Payments are public for ever, with their amounts, payees and messages.</p>
  </Card>
  <Card title="Sites">
    <p class="small">A site can tell that Twofold is installed. It sees an account only once you connect it.</p>
    <Button small onclick={() => go('sites')}>Connected sites</Button>
  </Card>
  <p class="muted small">
    Prices, tokens and NFTs come from your node. Another host is contacted only for an ENS name that needs one, and only
    if you agree.
  </p>
</Screen>
