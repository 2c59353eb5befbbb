<script lang="ts">
  import type { Address as EthereumAddress } from 'viem'
  import type { Result } from '../../../background/api/messages.ts'
  import type { FoundAsset } from '../../../core/chain/history/assets.ts'
  import type { NamedQuantity } from '../../../core/chain/movement.ts'
  import { formatAmount } from '../../../core/input/amount.ts'
  import { InputError } from '../../../core/input/errors.ts'
  import Address from '../../ui/Address.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { readAmount } from '../parts/amount.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { keyOf, sorted, type Picks } from './move-in.ts'
  import MoveInMissing from './MoveInMissing.svelte'
  import MoveInRow from './MoveInRow.svelte'

  interface Props {
    from: EthereumAddress
    picks: Picks
    onback: () => void
  }

  let { from, picks = $bindable(), onback }: Props = $props()

  const PAGE = 20

  const form = new Form()
  const reading = new Task()
  let found = $state.raw<Result<'addresses.assets'>>()
  const read = () => reading.run(async () => (found = await ask('addresses.assets', { address: from })))
  void read()

  const { known, nfts, unknown } = $derived(sorted([...picks.named, ...(found?.assets ?? [])]))
  const chosen = $derived([...known, ...nfts, ...unknown].filter((it) => picks.ticked[keyOf(it)] ?? it.isKnown))
  const eth = $derived(Boolean(found?.balance) && (picks.ticked.eth ?? true))
  const lacksContracts = $derived(wallet.overview?.contracts === 'missing')
  let shown = $state(PAGE)

  /** Undefined for all of it. */
  function amountOf(key: string, { token, amount: held }: NamedQuantity): bigint | undefined {
    const amount = readAmount(picks.amounts[key]?.trim() || 'max', token)
    if (amount === 'max' || amount === held) return undefined
    if (amount > held) throw new InputError(`The address holds only ${formatAmount(held, token?.decimals)}.`)
    return amount
  }

  async function review() {
    const rows: [string, NamedQuantity][] = chosen.map((asset) => [keyOf(asset), asset])
    if (eth) rows.push(['eth', { token: null, amount: found!.balance }])
    const typed = form.read(Object.fromEntries(rows.map(([key, held]) => [key, () => amountOf(key, held)])))
    const tokens = chosen.flatMap(({ token, tokenId }) => (tokenId === undefined ? token.address : []))
    await go('review', {
      intent: {
        kind: 'moveIn',
        from,
        tokens,
        eth,
        amounts: Object.fromEntries(['eth', ...tokens].flatMap((key) => (typed[key] ? [[key, typed[key]]] : []))),
        nfts: chosen.flatMap((nft) =>
          nft.tokenId === undefined
            ? []
            : { contract: nft.token.address, tokenId: nft.tokenId, amount: typed[keyOf(nft)] ?? nft.amount },
        ),
        setUp: picks.setUp,
      },
    })
  }

  function addNft(nft: FoundAsset) {
    picks.named.unshift(nft)
    picks.ticked[keyOf(nft)] = true
  }
</script>

{#snippet rows(assets: FoundAsset[], most = assets.length)}
  <!-- What is ticked stays in view, however long the list. -->
  {#each assets.filter((asset, i) => i < most || chosen.includes(asset)) as asset (keyOf(asset))}
    <MoveInRow {form} key={keyOf(asset)} held={asset} isKnown={asset.isKnown} bind:picks />
  {/each}
  {#if assets.length > most}<Button variant="ghost" small onclick={() => (shown += PAGE)}>Show more</Button>{/if}
{/snippet}

<Screen
  title="Choose what to move"
  {form}
  {onback}
  action="Review"
  disabled={!found || (!eth && chosen.length === 0)}
  onsubmit={review}
>
  <Card title="From">
    <Address value={from} />
    {#if found}
      {#if found.balance > 0n}
        <MoveInRow {form} key="eth" held={{ token: null, amount: found.balance }} isKnown bind:picks />
      {/if}
      {@render rows(known)}
      {#if found.balance === 0n && known.length === 0}
        <p>It holds no {wallet.coin} and no known token on this network.</p>
      {:else if eth}
        <p class="muted small">
          It pays the fees, and a part of the {wallet.coin} becomes your gas reserve. What you leave needs {wallet.coin}
          to move later.
        </p>
      {/if}
    {:else if reading.busy}
      <Spinner label="Looking for tokens and NFTs…" />
    {/if}
  </Card>
  {#if reading.error}
    <Notice tone="danger">
      <Untrusted text={reading.error} lines />
      {#snippet actions()}<Button small onclick={read}>Try again</Button>{/snippet}
    </Notice>
  {/if}
  {#if found}
    {#if lacksContracts}
      <Card>
        <Checkbox bind:checked={picks.setUp}>
          <strong>Set up <Untrusted text={wallet.network.name} limit={40} /> first</strong>
          <div class="muted small">
            Your account can send here only after that. It is done once, and the review shows the cost.
          </div>
        </Checkbox>
      </Card>
    {/if}
    {#if nfts.length > 0}<Card title="NFTs">{@render rows(nfts, shown)}</Card>{/if}
    {#if unknown.length > 0}
      <Card title="Unknown tokens">
        <p class="muted small">Anyone can send a token of any name. Tick only one whose contract you know.</p>
        {@render rows(unknown, shown)}
      </Card>
    {/if}
    {#if !found.complete}
      <Notice tone="warning">
        The node did not give all of this address's past, so older NFTs and tokens may be missing.
      </Notice>
    {/if}
    <MoveInMissing {from} onfound={addNft} />
  {/if}
</Screen>
