<!-- What an operation of version 2 signs besides its own fields. -->
<script lang="ts">
  import { zeroAddress } from 'viem'
  import type { VerifiedOperation } from '../../../core/chain/verify/index.ts'
  import { describeSlotChange } from '../../../core/chain/verify/purpose.ts'
  import Address from '../Address.svelte'
  import Amount from '../Amount.svelte'
  import Fact from '../Fact.svelte'
  import { dateOf } from './words.ts'

  let { operation }: { operation: VerifiedOperation } = $props()

  const { repaid, deadline, express } = $derived(operation)
  const { repayment, payer, slotChange } = $derived(operation.terms!)
</script>

<Fact label="Signed as">{express ? 'Express, with a device key' : 'Full'}</Fact>
{#if slotChange}<Fact label="Devices">{describeSlotChange(slotChange)}</Fact>{/if}
{#if deadline !== undefined}<Fact label="Deadline">{dateOf(deadline)}</Fact>{/if}
{#if repayment > 0n}
  <Fact label={repaid === undefined ? 'Fee to be repaid' : 'Fee repaid'} stacked>
    <Amount value={repaid ?? repayment} />
    {#if repaid !== undefined && repaid !== repayment}of the signed <Amount value={repayment} />{/if}
    {#if payer === zeroAddress}to whoever submitted it{:else}to <div><Address value={payer} /></div>{/if}
  </Fact>
{/if}
