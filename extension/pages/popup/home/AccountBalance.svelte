<script lang="ts">
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import Badge from '../../ui/Badge.svelte'
  import { age } from '../../ui/format.ts'
  import { formatMoney } from '../../ui/money.ts'
  import type { Worth } from '../../ui/prices.svelte.ts'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import { receivingBar } from '../../ui/receiving.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { total }: { total: Worth | null } = $props()

  const FRESH_FOR = 30_000

  const { account, overview } = $derived(wallet)
  // Keys are per chain, so only the overview can say what protects an account that is in use.
  const choice = $derived(account.address ? overview?.choice : account.firstChoice)
  const receives = $derived(overview && !receivingBar(overview))
  const status = $derived.by(() => {
    if (!overview) return ''
    if (wallet.now - overview.updatedAt > FRESH_FOR) return `Read ${age(overview.updatedAt, wallet.now)}`
    return receives ? '' : 'Do not receive on this network'
  })
</script>

<section aria-label="Account">
  <p class={['balance', { long: (total?.usd ?? overview?.balance ?? 0n) >= 10n ** 24n }]}>
    {#if total}
      {formatMoney(total.usd)}
    {:else if overview}
      <Amount value={overview.balance} glance />
    {:else}
      <span class="muted" aria-hidden="true">– {wallet.coin}</span><span class="visually-hidden">
        Balance not known
      </span>
    {/if}
  </p>
  <div class="row small muted">
    {#if account.address && receives}<Address value={account.address} short copy="Copy account address" />{/if}
    {#if choice && choice.protection !== 'enforced'}
      <ProtectionBadge protection={choice.protection} />
    {:else if overview && !choice}
      <Badge tone="danger" icon="warning">Keys not in this wallet</Badge>
    {/if}
    {#if status}<span>{status}</span>{/if}
  </div>
</section>

<style>
  section {
    display: grid;
    justify-items: center;
    padding-top: 6px;
    text-align: center;
  }
  .row {
    justify-content: center;
    min-height: 26px;
  }
  .balance {
    font-size: 2.25rem;
    font-weight: 680;
    line-height: 1.25;
    letter-spacing: -0.03em;
    overflow-wrap: anywhere;
  }
  .long {
    font-size: 1.5rem;
  }
</style>
