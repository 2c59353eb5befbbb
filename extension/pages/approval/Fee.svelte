<script lang="ts">
  import type { Address as AddressText } from 'viem'
  import type { FeeAddress, Preview } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import { describeAddress } from '../ui/addresses.svelte.ts'
  import { ask } from '../ui/background.ts'
  import Button from '../ui/Button.svelte'
  import Card from '../ui/Card.svelte'
  import { useCoin } from '../ui/coin.ts'
  import Fact from '../ui/Fact.svelte'
  import Facts from '../ui/Facts.svelte'
  import FeeAmount from '../ui/payment/FeeAmount.svelte'
  import RepaymentNote from '../ui/payment/RepaymentNote.svelte'
  import Select from '../ui/Select.svelte'
  import { Task } from '../ui/task.svelte.ts'

  interface Props {
    preview: Preview
    /** The wallet lists its addresses' balances on the chosen network only. */
    mayChoose: boolean
    busy: boolean
    onpayer: (payer: AddressText) => void
  }

  let { preview, mayChoose, busy, onpayer }: Props = $props()

  const { fee } = $derived(preview)
  const coin = useCoin()
  const listing = new Task()
  let addresses = $state.raw<FeeAddress[]>()
  const list = () => listing.run(async () => (addresses = await ask('addresses.list')))
</script>

{#if fee}
  <Card>
    <Facts>
      <Fact label="Expected fee"><FeeAmount value={fee.expected} /></Fact>
      <Fact label="Fee at most"><FeeAmount value={fee.maximum} /></Fact>
      {#if fee.l1 > 0n}<Fact label="Of which L1 fee, set by the network"><FeeAmount value={fee.l1} /></Fact>{/if}
      <Fact label="Fee paid by" stacked><Address value={fee.payer} /><RepaymentNote {preview} /></Fact>
    </Facts>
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
  </Card>
{/if}
