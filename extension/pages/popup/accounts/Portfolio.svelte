<!-- Every account on every network that the user has opened. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import { SvelteMap } from 'svelte/reactivity'
  import type { Result } from '../../../background/api/messages.ts'
  import type { Network } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import { counted, errorText } from '../../ui/format.ts'
  import { formatMoney } from '../../ui/money.ts'
  import Notice from '../../ui/Notice.svelte'
  import { prices } from '../../ui/prices.svelte.ts'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import PriceNote from '../parts/PriceNote.svelte'
  import { sumOf, worthOf } from '../parts/worth.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import PortfolioRow from './PortfolioRow.svelte'

  const form = new Form()
  let networks = $state.raw<Network[]>([])
  /** By chain id. A network that is in neither has not answered yet. */
  const answers = new SvelteMap<number, Result<'portfolio.read'>>()
  const problems = new SvelteMap<number, string>()

  const waiting = $derived(networks.filter(({ chainId }) => !answers.has(chainId) && !problems.has(chainId)))
  const accounts = $derived(
    wallet.state.accounts
      .filter(({ hidden, address }) => !hidden && address)
      .map((account) => {
        const places = networks.flatMap((network) => {
          const held = answers.get(network.chainId)?.find(({ accountId }) => accountId === account.id)
          return held ? { network, held, worth: worthOf(network.chainId, held) } : []
        })
        const used = places.filter(({ held }) => held.balance > 0n || held.tokens.length > 0)
        return { account, used, worth: sumOf(places.map(({ worth }) => worth)) }
      }),
  )
  const total = $derived(sumOf(accounts.map(({ worth }) => worth)))

  // Each network is asked on its own, so that one that is down holds up no other.
  async function read({ chainId }: Network) {
    problems.delete(chainId)
    try {
      const holdings = await ask('portfolio.read', { chainId })
      await prices.load()
      answers.set(chainId, holdings)
    } catch (error) {
      problems.set(chainId, errorText(error))
    }
  }

  async function open(accountId: string, chainId?: number) {
    await ask('accounts.select', { accountId })
    if (chainId) await ask('networks.select', { chainId })
    home()
    await wallet.refresh()
  }

  async function start() {
    networks = await ask('portfolio.networks')
    for (const network of networks) void read(network)
  }

  onMount(() => void form.run(start))
</script>

<Screen title="All accounts" {form}>
  <section aria-label="Total">
    {#if total}<p class="total">{formatMoney(total.usd)}</p>{/if}
    <p class="muted small">{counted(accounts.length, 'account')} on {counted(answers.size, 'network')}</p>
  </section>
  {#each networks.filter(({ chainId }) => problems.has(chainId)) as network (network.chainId)}
    <Notice tone="warning">
      <strong><Untrusted text={network.name} limit={40} /> did not answer, and is left out.</strong>
      <Untrusted text={problems.get(network.chainId)!} />
      {#snippet actions()}<Button small onclick={() => read(network)}>Try again</Button>{/snippet}
    </Notice>
  {/each}
  {#if waiting.length > 0}<Spinner label="Asking {waiting.map(({ name }) => visibleText(name)).join(', ')}…" />{/if}
  {#each answers.size > 0 ? accounts : [] as { account, used, worth } (account.id)}
    <List title={visibleText(account.name, 40)}>
      {#snippet aside()}{#if worth && used.length > 0}<strong class="small sum">
            {formatMoney(worth.usd)}
          </strong>{/if}{/snippet}
      {#each used as place (place.network.chainId)}
        <PortfolioRow {...place} onclick={() => form.run(() => open(account.id, place.network.chainId))} />
      {:else}
        <Item title="No funds found" onclick={() => form.run(() => open(account.id))} />
      {/each}
    </List>
  {/each}
  {#if total}<PriceNote {total} />{/if}
  <p class="muted small note">
    Only networks that you have opened are asked. Coins of test networks count for no money.
  </p>
</Screen>

<style>
  section {
    text-align: center;
  }
  .total {
    font-size: 2rem;
    font-weight: 680;
    letter-spacing: -0.03em;
    overflow-wrap: anywhere;
  }
  .sum {
    padding-right: 14px;
  }
  .note {
    padding: 0 4px;
  }
</style>
