<script lang="ts">
  import { onMount } from 'svelte'
  import type { Address } from 'viem'
  import { Addresses, describeAddress } from '../../ui/addresses.svelte.ts'
  import Select from '../../ui/Select.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  /** Undefined is the account's own fee address. */
  type Payer = Address | 'export' | undefined

  interface Props {
    value: Payer
    exportable: boolean
    /** Whether the operation is a cancellation. */
    cancels: boolean
    disabled: boolean
  }

  let { value = $bindable(), exportable, cancels, disabled }: Props = $props()
  const expiry = $derived(wallet.account.version === 1 ? '' : ', for a week at most')
  const exportHint = $derived(
    cancels
      ? 'The payment can still be executed until someone has submitted this file.'
      : `Anyone who gets the file can have it executed until you cancel it${expiry}.`,
  )

  const addresses = new Addresses()
  const others = $derived(addresses.all.filter(({ address }) => address !== wallet.overview?.feeAddress))
  const options = $derived([
    { value: 'own' as const, label: "This account's fee address" },
    ...others.map((other) => ({ value: other.address, label: describeAddress(other, wallet.coin) })),
    ...(exportable ? [{ value: 'export' as const, label: 'Someone else: export it as a file' }] : []),
  ])
  let root: HTMLElement

  // The button that brought this up is gone, and may have been far above.
  onMount(() => void (value === undefined && root.querySelector('select')?.focus()))
</script>

<div bind:this={root}>
  <Select
    label="Who pays the fee"
    {options}
    {disabled}
    error={addresses.error}
    hint={value === 'export' ? exportHint : undefined}
    bind:value={() => value ?? 'own', (payer) => (value = payer === 'own' ? undefined : payer)}
  />
</div>
