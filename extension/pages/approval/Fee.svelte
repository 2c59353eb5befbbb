<script lang="ts">
  import type { Address as AddressText } from 'viem'
  import type { FeeAddress, FeeChoice, Preview } from '../../background/api/views.ts'
  import { describeAddress } from '../ui/addresses.svelte.ts'
  import { ask } from '../ui/background.ts'
  import Button from '../ui/Button.svelte'
  import { useCoin } from '../ui/coin.ts'
  import FeeCard from '../ui/payment/FeeCard.svelte'
  import Select from '../ui/Select.svelte'
  import { Task } from '../ui/task.svelte.ts'

  interface Props {
    preview: Preview
    speed: FeeChoice | null
    /** The wallet lists its addresses' balances on the chosen network only. */
    mayChoose: boolean
    busy: boolean
    onpayer: (payer: AddressText) => void
  }

  let { preview, speed = $bindable(), mayChoose, busy, onpayer }: Props = $props()

  const { fee } = $derived(preview)
  const coin = useCoin()
  const listing = new Task()
  let addresses = $state.raw<FeeAddress[]>()
  const list = () => listing.run(async () => (addresses = await ask('addresses.list')))
</script>

{#if fee}
  <FeeCard {preview} bind:speed>
    {#if addresses}
      <Select
        label="Who pays the fee"
        disabled={busy}
        options={addresses.map((it) => ({ value: it.address, label: describeAddress(it, coin()) }))}
        bind:value={() => fee.payer, onpayer}
      />
    {:else if mayChoose && preview.anyoneMaySubmit}
      <Button variant="ghost" small busy={listing.busy} onclick={list}>Choose who pays the fee</Button>
      {#if listing.error}<p class="error-text" role="alert">{listing.error}</p>{/if}
    {/if}
  </FeeCard>
{/if}
