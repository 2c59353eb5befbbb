<script lang="ts">
  import type { Address } from 'viem'
  import type { PrivateKeySource } from '../../../background/api/views.ts'
  import { formatAmountShort } from '../../../core/input/amount.ts'
  import { Addresses } from '../../ui/addresses.svelte.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import { shortHex } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { PROTECTIONS } from '../../ui/protection.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Item from '../parts/Item.svelte'
  import KeySourceFields from '../parts/KeySourceFields.svelte'
  import List from '../parts/List.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back, draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { noPicks } from './move-in.ts'
  import MoveInAssets from './MoveInAssets.svelte'
  import MoveInPaths from './MoveInPaths.svelte'

  let props: ScreenProps['moveIn'] = $props()

  const form = new Form()
  const addresses = new Addresses()
  // svelte-ignore state_referenced_locally
  const fields = draft({ from: props.from ?? (null as Address | null), picks: noPicks() })
  const protection = $derived(wallet.overview?.choice?.protection)
  let source = $state<KeySourceFields>()
  let phrase = $state.raw<PrivateKeySource & { kind: 'phrase' }>()

  function startOver() {
    fields.from = null
    fields.picks = noPicks()
  }

  async function importKey() {
    const typed = source!.read()
    if (typed.kind === 'phrase') phrase = typed
    else fields.from = (await ask('addresses.import', { source: typed })).address
  }
</script>

{#if fields.from}
  <MoveInAssets from={fields.from} bind:picks={fields.picks} onback={props.from ? back : startOver} />
{:else if phrase}
  <MoveInPaths source={phrase} onpick={(address) => (fields.from = address)} onback={() => (phrase = undefined)} />
{:else}
  <Screen title="Move in" {form} action="Continue" onsubmit={importKey}>
    <List>
      <Item icon="wallet" title="Send from your other wallet" onclick={() => go('sendIn')}>
        Needs only its address, and no key
      </Item>
    </List>
    <p class="muted">
      Or give its key, and Twofold moves the {wallet.coin}, tokens and NFTs that you choose into
      <Untrusted text={wallet.account.name} />. The key is kept in this wallet, encrypted. Nothing moves before you
      confirm.
    </p>
    {#if protection && protection !== 'enforced'}
      <Notice tone="warning">
        This account is {PROTECTIONS[protection].name}, so the ECDSA key alone can still move its funds.
        {#snippet actions()}<Button small onclick={() => go('rotate')}>Upgrade to Enforced</Button>{/snippet}
      </Notice>
    {/if}
    <KeySourceFields {form} message="addresses.import" picksLater bind:this={source} />
    {#if addresses.error}<Notice tone="warning">{addresses.error}</Notice>{/if}
    {#if addresses.all.length > 0}
      <List title="Or an address of this wallet">
        {#each addresses.all as { address, label, balance } (address)}
          <Item title={label} onclick={() => (fields.from = address)}>
            {shortHex(address)}, {formatAmountShort(balance)}
            {wallet.coin}
          </Item>
        {/each}
      </List>
    {/if}
  </Screen>
{/if}
