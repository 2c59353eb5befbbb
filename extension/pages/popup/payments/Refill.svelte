<!-- Gas for the fee address, or for another address of the wallet that has to pay. -->
<script lang="ts">
  import type { Address } from 'viem'
  import { Addresses, describeAddress } from '../../ui/addresses.svelte.ts'
  import { ask } from '../../ui/background.ts'
  import Notice from '../../ui/Notice.svelte'
  import Select from '../../ui/Select.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { readAmount } from '../parts/amount.ts'
  import AmountField from '../parts/AmountField.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import FeeAddressCard from '../parts/FeeAddressCard.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { to, from, accountId, chainId }: ScreenProps['refill'] = $props()

  const form = new Form()
  const switching = new Task()
  const addresses = new Addresses()
  const { overview } = $derived(wallet)
  // The account can refill it unaided only while gas for that is left.
  const selfHelp = wallet.overview?.balance && !wallet.overview.notices.some(({ code }) => code === 'fee')
  const fields = draft({
    from: ((() => from)() ?? (selfHelp ? 'account' : 'outside')) as 'account' | 'outside' | Address,
    amount: '',
    /** The account and network of a site's request are selected once. What the user selects after that stays. */
    switched: false,
    to: (() => to)(),
  })
  const elsewhere = $derived(!!accountId && !!chainId && wallet.scope !== `${accountId}/${chainId}`)

  $effect(() => {
    if (!elsewhere || fields.switched) return
    fields.switched = true
    void switching.run(async () => {
      await ask('accounts.select', { accountId: accountId! })
      await ask('networks.select', { chainId: Number(chainId) })
      await wallet.refresh()
    })
  })

  const isFeeAddress = $derived(!fields.to || fields.to === overview?.feeAddress)
  /** Only an address whose key the wallet holds is ever shown. */
  const target = $derived.by(() => {
    if (!isFeeAddress) return addresses.all.find(({ address }) => address === fields.to)
    return overview ? { address: overview.feeAddress, balance: overview.feeBalance, label: 'Fee address' } : undefined
  })
  const others = $derived(addresses.all.filter(({ address, balance }) => balance > 0n && address !== target?.address))
  const options = $derived([
    { value: 'account' as const, label: 'This account' },
    ...others.map((other) => ({ value: other.address, label: describeAddress(other, wallet.coin) })),
    { value: 'outside' as const, label: 'An exchange or another wallet' },
  ])

  async function review() {
    const { from, to } = fields
    if (from === 'outside') return
    const { amount } = form.read({ amount: () => readAmount(fields.amount) })
    await go('review', {
      intent: from === 'account' ? { kind: 'withdraw', amount, to } : { kind: 'refill', from, amount, to },
    })
  }
</script>

<Screen
  title={isFeeAddress ? 'Refill the fee address' : 'Refill the paying address'}
  {form}
  action={fields.from === 'outside' || elsewhere ? undefined : 'Review'}
  onsubmit={review}
>
  {#if elsewhere}
    {#if !switching.busy}
      <Notice tone="warning">
        {switching.error || "Another account or network is selected than that of the site's request."}
      </Notice>
    {/if}
  {:else}
    {#if accountId}
      <p class="muted">
        For the site's request, the wallet is on <Untrusted text={wallet.account.name} /> and
        <Untrusted text={wallet.network.name} />.
      </p>
    {/if}
    <Stale />
    <Select label="From" {options} bind:value={fields.from} />
    {#if addresses.error && !wallet.staleBecause}<Notice tone="warning">{addresses.error}</Notice>{/if}
    {#if fields.from === 'outside'}
      {#if target}<FeeAddressCard {...target} />{/if}
    {:else if fields.from === 'account'}
      <AmountField {form} available={overview?.balance} bind:value={fields.amount} />
      <p class="muted small">
        This withdrawal needs gas too. If the fee address is empty, an Enforced or Classical account can choose another
        payer in the review, or export the operation.
      </p>
    {:else}
      {const available = $derived(others.find(({ address }) => address === fields.from)?.balance)}
      <AmountField {form} {available} maxMeans="Max is all but the fee." bind:value={fields.amount} />
    {/if}
    {#if isFeeAddress}<Faucet />{/if}
  {/if}
</Screen>
