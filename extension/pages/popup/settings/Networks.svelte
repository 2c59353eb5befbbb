<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go, home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { chooseNetwork, hostOf } from './choose-network.ts'

  const form = new Form()
  const { network, networks } = $derived(wallet.state)
</script>

<Screen title={network ? 'Networks' : 'Choose a network'} first={!network} {form}>
  <p class="muted small">
    Twofold contacts only the node that you choose{network ? '' : ', and has contacted none so far'}. That node sees
    your addresses.
  </p>
  <List>
    {#each networks as { chainId, name, rpcUrl } (chainId)}
      <Item
        title={name}
        current={chainId === network?.chainId}
        onclick={() => form.run(() => chooseNetwork(chainId, home))}
      >
        {hostOf(rpcUrl)}
        {#snippet action()}
          <Button
            variant="ghost"
            small
            aria-label="Edit {visibleText(name)}"
            onclick={() => go('network', { chainId: `${chainId}` })}
          >
            Edit
          </Button>
        {/snippet}
      </Item>
    {/each}
  </List>
  {#if wallet.overview?.contracts === 'missing'}
    <Button onclick={() => go('review', { intent: { kind: 'setUpNetwork' } })}>Set up this network</Button>
  {/if}
  {#snippet footer()}<Button wide icon="plus" onclick={() => go('network')}>Add a network</Button>{/snippet}
</Screen>
