<!-- All that the history knows of one row. -->
<script lang="ts">
  import type { HistoryRow } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Button from '../../ui/Button.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import Payment from '../../ui/payment/Payment.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { go } from '../shell/navigation.svelte.ts'

  let { row, nameOf }: { row: HistoryRow; nameOf: (address: string) => string | undefined } = $props()

  /** As many as a list of payees can have. A stranger's transaction may report thousands. */
  const MOST_MOVEMENTS = 500

  const movements = $derived(row.movements.filter(({ kind }) => kind !== 'repayment'))
  const repayment = $derived(row.movements.find(({ kind }) => kind === 'repayment'))
</script>

{#if row.verdict === 'declined'}
  <p class="small">
    {movements.length === 0 ? 'The token paid nobody' : 'Only these were paid'}, and the fee was spent. Verify shows who
    was not paid.
  </p>
{/if}
<Facts>
  {#each movements.slice(0, MOST_MOVEMENTS) as payment, i (i)}
    {const name = $derived(payment.party && nameOf(payment.party))}
    <Fact label={payment.direction === 'in' ? 'From' : 'To'} stacked>
      <!-- In full and with no copy button: a stranger can plant a look-alike address here. -->
      {#if payment.party}<Address value={payment.party} />{:else}Sent before the account contract existed{/if}
      {#if name}<div class="small"><Untrusted text={name} /></div>{/if}
      <div><strong><Payment {payment} /></strong></div>
      {#if payment.token}<div class="muted small">Token <Address value={payment.token.address} /></div>{/if}
    </Fact>
  {/each}
  {#if movements.length > MOST_MOVEMENTS}
    <Fact label="More">{movements.length - MOST_MOVEMENTS} more are in the CSV export</Fact>
  {/if}
  {#if row.message}<Fact label="Message" stacked><Untrusted text={row.message} lines /></Fact>{/if}
  {#if repayment}
    {const name = $derived(repayment.party && nameOf(repayment.party))}
    <Fact label="Fee repaid" stacked>
      {#if repayment.party}<Address value={repayment.party} />{:else}To whoever submitted the transaction{/if}
      {#if name}<div class="small"><Untrusted text={name} /></div>{/if}
      <div><strong><Payment payment={repayment} /></strong></div>
    </Fact>
  {/if}
  {#if row.voidsFrom !== undefined}
    <Fact label="Nonces">{row.voidsFrom} to {row.nonce}</Fact>
  {:else if row.nonce !== null}<Fact label="Nonce">{row.nonce}</Fact>{/if}
  <Fact label="Block">{row.blockNumber}</Fact>
  <Fact label="Transaction"><Address value={row.hash} short copy="Copy transaction hash" /></Fact>
</Facts>
{#if row.kind !== 'created'}
  <Button small icon="shield" onclick={() => go('verify', { hash: row.hash })}>Verify</Button>
{/if}
