<script lang="ts">
  import type { Component } from 'svelte'
  import { provideChain } from '../ui/chain.ts'
  import { provideCoin } from '../ui/coin.ts'
  import { prices } from '../ui/prices.svelte.ts'
  import { receivingBar } from '../ui/receiving.ts'
  import Home from './home/Home.svelte'
  import Unlock from './onboarding/Unlock.svelte'
  import CannotReceive from './payments/CannotReceive.svelte'
  import { navigation } from './shell/navigation.svelte.ts'
  import { isOpenAt, loadScreen, type ScreenName } from './shell/screens.ts'
  import Unreachable from './shell/Unreachable.svelte'
  import { wallet } from './shell/wallet.svelte.ts'

  const FIRST_SCREENS = { empty: 'welcome', damaged: 'damaged', 'no-network': 'networks' } as const
  /** The screens that lead money into the account. */
  const RECEIVING: ScreenName[] = ['receive', 'deposit', 'moveIn', 'sendIn', 'addFunds']

  provideCoin(() => wallet.coin)
  provideChain(() => (wallet.stage === 'ready' ? wallet.network.chainId : undefined))
  // Each overview brings its network's prices. While the node fails, the old ones must still be seen to age.
  const minute = $derived(Math.floor(wallet.now / 60_000))
  $effect(() => void [wallet.overview, minute, prices.load()])

  // A screen that the stage does not allow waits on the stack: after an unlock the user is where they were.
  const top = $derived(navigation.top && wallet.stage && isOpenAt(navigation.top.name, wallet.stage) && navigation.top)
  const bar = $derived(top && RECEIVING.includes(top.name) && receivingBar(wallet.overview))
</script>

{#if !wallet.stage}
  {#if wallet.unreachable}<Unreachable />{/if}
{:else if bar}
  <CannotReceive notice={bar} />
{:else if top}
  {const Top: Component = $derived(top.component)}
  {#key `${top.id}/${wallet.scope}`}<Top {...top.props} />{/key}
{:else if navigation.starting}
  <!-- The screen that the address names is on its way. -->
{:else if wallet.stage === 'ready'}
  <Home />
{:else if wallet.stage === 'locked'}
  <Unlock />
{:else}
  {#await loadScreen(FIRST_SCREENS[wallet.stage]) then First}<First />{/await}
{/if}
