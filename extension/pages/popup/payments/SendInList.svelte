<!-- What an old address holds, where to send each thing, and what has arrived. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { Address as EthereumAddress } from 'viem'
  import type { Result } from '../../../background/api/messages.ts'
  import type { FoundAsset } from '../../../core/chain/history/assets.ts'
  import Address from '../../ui/Address.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Notice from '../../ui/Notice.svelte'
  import FeeAmount from '../../ui/payment/FeeAmount.svelte'
  import NoticeCard from '../../ui/payment/NoticeCard.svelte'
  import Qr from '../../ui/Qr.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Notices from '../parts/Notices.svelte'
  import Remedies from '../parts/Remedies.svelte'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { Arrivals, canAddFunds } from './arrivals.svelte.ts'
  import { keyOf, sorted } from './move-in.ts'
  import SendInRow from './SendInRow.svelte'

  let { from }: { from: EthereumAddress } = $props()

  const LOOK_MS = 6000
  /** Each look asks about all of them, twice. */
  const MAX_FOLLOWED = 50

  type Amounts = Result<'addresses.amounts'>
  type List = { assets: FoundAsset[]; complete: boolean; more: number; start: Amounts; reserve: bigint }

  /** What has arrived is measured from the first look, which therefore outlasts a visit to Add funds. */
  const kept = draft({ scope: '', list: null as List | null }, 'list')
  const list = $derived(kept.scope === wallet.scope ? kept.list : null)
  const arrivals = new Arrivals(canAddFunds)
  const { preview } = $derived(arrivals)
  const funding = $derived(canAddFunds() ? preview?.funding : undefined)
  const looking = new Task()
  let now = $state.raw<Amounts>()
  /** Unlike the task's error, it does not blink at each try. */
  let problem = $state('')

  async function look(reserve: bigint) {
    const [scope, holders] = [wallet.scope, [from, wallet.account.address!]]
    if (list) return void (now = await ask('addresses.amounts', { holders, assets: list.assets }))
    const found = await ask('addresses.assets', { address: from })
    const assets = Object.values(sorted(found.assets)).flat().slice(0, MAX_FOLLOWED)
    now = await ask('addresses.amounts', { holders, assets })
    const more = found.assets.length - assets.length
    Object.assign(kept, { scope, list: { assets, complete: found.complete, more, start: now, reserve } })
  }

  async function lookIfDue() {
    if (!funding || document.hidden) return
    const { held } = funding
    await looking.run(() => look(held))
    problem = looking.error
  }

  const hasAddress = $derived(funding !== undefined)
  $effect(() => void (hasAddress && queueMicrotask(lookIfDue)))
  onMount(() => {
    const timer = setInterval(lookIfDue, LOOK_MS)
    return () => clearInterval(timer)
  })

  function progressOf({ assets, start }: List, [old, own]: Amounts, asset: FoundAsset) {
    const i = assets.findIndex((other) => keyOf(other) === keyOf(asset))
    const [before, after] = [start[1]!.amounts[i] ?? 0n, own!.amounts[i] ?? 0n]
    return { held: { ...asset, amount: old!.amounts[i] ?? 0n }, arrived: after > before ? after - before : 0n }
  }
</script>

{#snippet destination(address: string, what: string)}
  <Address value={address} copy="Copy the address for {what}" />
  <details>
    <summary>QR code</summary>
    <Qr text={address} label="QR code of the address for {what}" size={164} />
  </details>
{/snippet}

{#snippet rows(list: List, now: Amounts, assets: FoundAsset[])}
  <ul>
    {#each assets as asset (keyOf(asset))}
      <SendInRow {...progressOf(list, now, asset)} showsContract={!asset.isKnown} />
    {/each}
  </ul>
{/snippet}

<Screen
  title="Send from your other wallet"
  action={funding && !preview?.blocker ? 'Finish with Add funds' : undefined}
  onsubmit={() => go('addFunds')}
>
  {#if problem || arrivals.problem}
    <Notice tone="warning"><Untrusted text={problem || arrivals.problem} lines /> Twofold keeps trying.</Notice>
  {/if}
  {#if !canAddFunds()}
    <Notices />
  {:else if preview?.blocker && !funding}
    <NoticeCard notice={preview.blocker} blocks>
      {#snippet remedies({ code })}<Remedies {code} />{/snippet}
    </NoticeCard>
  {:else if funding && list && now}
    {const { known, nfts, unknown } = $derived(sorted(list.assets))}
    {const hasAssets = $derived(list.assets.length > 0)}
    {const gained = $derived(funding.held + now[1]!.balance - list.reserve - list.start[1]!.balance)}
    <p class="muted">
      In your other wallet, choose <Address value={from} short /> and the network
      <strong><Untrusted text={wallet.network.name} limit={40} /></strong>.
    </p>
    {#if hasAssets}
      <Card title="1. Send tokens and NFTs to your account">
        {@render destination(wallet.account.address!, 'tokens and NFTs')}
        {#if known.length + nfts.length > 0}{@render rows(list, now, [...known, ...nfts])}{/if}
        {#if unknown.length > 0}
          <details>
            <summary>Unknown tokens ({unknown.length})</summary>
            <p class="muted small">Anyone can send a token of any name. Leave those that you do not know.</p>
            {@render rows(list, now, unknown)}
          </details>
        {/if}
        {#if list.more > 0}<p class="muted small">{list.more} more are listed when you come back after these.</p>{/if}
      </Card>
    {/if}
    <Card title={hasAssets ? `2. Send ${wallet.coin} last, to this other address` : `Send ${wallet.coin} to`}>
      {@render destination(funding.address, wallet.coin)}
      {#if list.start[0]!.balance > 0n || gained > 0n}
        <ul><SendInRow held={{ token: null, amount: now[0]!.balance }} arrived={gained > 0n ? gained : 0n} /></ul>
      {/if}
      <p class="muted small">
        About <FeeAmount value={funding.float} /> stays there as a gas reserve, and the rest goes into your account once you
        confirm.
        {#if funding.setUp !== null}
          It also sets this network up, for about <FeeAmount value={funding.setUp} />. Until then your account cannot
          send.
        {/if}
        {#if funding.missing > 0n}Send more than <strong><FeeAmount value={funding.missing} /></strong>.{/if}
      </p>
    </Card>
    {#if !list.complete}
      <Notice>
        The node did not give all of this address's past, so older NFTs and tokens may be missing. Send those to your
        account too.
        {#snippet actions()}<Button small onclick={() => go('receive')}>Show its address</Button>{/snippet}
      </Notice>
    {/if}
  {:else if !problem && !arrivals.problem}
    <Spinner label="Looking for tokens and NFTs…" />
  {/if}
</Screen>

<style>
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
</style>
