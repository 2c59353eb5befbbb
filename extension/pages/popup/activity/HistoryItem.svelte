<!-- A row of the history, which opens to its details. -->
<script lang="ts">
  import type { HistoryRow } from '../../../background/api/views.ts'
  import { totals } from '../../../core/chain/movement.ts'
  import Address from '../../ui/Address.svelte'
  import Badge from '../../ui/Badge.svelte'
  import Button from '../../ui/Button.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import Payment from '../../ui/payment/Payment.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Item from '../parts/Item.svelte'
  import { go } from '../shell/navigation.svelte.ts'

  let { row, nameOf }: { row: HistoryRow; nameOf: (address: string) => string | undefined } = $props()

  /** As many as a list of payees can have. A stranger's transaction may report thousands. */
  const MOST_MOVEMENTS = 500
  const KINDS = {
    sent: ['Sent', 'send'],
    received: ['Received', 'receive'],
    batch: ['Contract call', 'list'],
    cancellation: ['Cancellation', 'close'],
    keyChange: ['Keys changed', 'rotate'],
    recoveryChange: ['Recovery changed', 'rotate'],
    deviceAdded: ['Device added', 'shield'],
    deviceRevoked: ['Device revoked', 'shield'],
    expressOff: ['Express turned off', 'shield'],
    expressOn: ['Express turned on', 'shield'],
    created: ['Account created', 'wallet'],
  } as const
  const VERDICTS = {
    valid: { label: 'Verified', tone: 'success' },
    invalid: { label: 'Invalid', tone: 'danger' },
    declined: { label: 'Declined', tone: 'danger' },
    unknown: { label: 'Not checked', tone: 'neutral' },
  } as const

  let expanded = $state(false)
  const movements = $derived(row.movements.filter(({ kind }) => kind !== 'repayment'))
  const repayment = $derived(row.movements.find(({ kind }) => kind === 'repayment'))
  // A token, an NFT or a list of payees is a batch on the chain, but to the user it is a payment.
  const onlyPays = $derived(movements.length > 0 && movements.every(({ direction }) => direction === 'out'))
  const kind = $derived(row.kind === 'batch' && onlyPays ? 'sent' : row.kind)
  const paidNobody = $derived(row.verdict === 'declined' && movements.length === 0)
  const [word, icon] = $derived(KINDS[kind])
  // Only the user's own names: a shortened address here is what a look-alike is planted for.
  const title = $derived.by(() => {
    if (paidNobody) return 'Not paid'
    const party = movements.length === 1 && movements[0]!.party
    const name = party && (kind === 'sent' || kind === 'received') && nameOf(party)
    return name ? `${word} ${kind === 'sent' ? 'to' : 'from'} ${name.replace(/^Your /, 'your ')}` : word
  })
  const when = $derived(
    new Date(row.time * 1000).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  )
  const sums = $derived(
    (['out', 'in'] as const).flatMap((way) =>
      totals(movements.filter(({ direction }) => direction === way)).map((payment) => ({ way, payment })),
    ),
  )
</script>

<Item {title} {icon} {expanded} onclick={() => (expanded = !expanded)}>
  {when}
  {#if repayment}<span class="fee">Fee repaid: <Payment payment={repayment} short /></span>{/if}
  {#snippet value()}
    {#each sums.slice(0, 2) as { way, payment }, i (i)}
      <span class={way}>{way === 'in' ? '+' : '−'}<Payment {payment} short /></span>
    {/each}
    {#if sums.length > 2}<span class="muted small">and {sums.length - 2} more</span>{/if}
    {#if row.verdict === 'declined' && !paidNobody}
      <Badge tone="warning">Partly paid</Badge>
    {:else if row.verdict}<Badge tone={VERDICTS[row.verdict].tone}>{VERDICTS[row.verdict].label}</Badge>{/if}
  {/snippet}
</Item>
{#if expanded}
  <li class="stack">
    {#if row.verdict === 'declined'}
      <p class="small">
        {paidNobody ? 'The token paid nobody' : 'Only these were paid'}, and the fee was spent. Verify shows who was not
        paid.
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
      {#if row.message}<Fact label="Message" stacked><Untrusted text={row.message} lines /></Fact>{/if}
    </Facts>
    {#if row.kind !== 'created'}<Button small icon="shield" onclick={() => go('verify', { hash: row.hash })}>
        Verify
      </Button>{/if}
  </li>
{/if}

<style>
  .in {
    color: var(--success);
  }
  .fee {
    display: block;
  }
  li {
    gap: 8px;
    padding: 4px 13px 13px;
  }
</style>
