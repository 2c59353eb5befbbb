<!-- One operation. Amounts and addresses come first, so that no stranger's text can move them. -->
<script lang="ts">
  import type { Hash } from 'viem'
  import { fellShort } from '../../../core/chain/arrivals.ts'
  import { totals } from '../../../core/chain/movement.ts'
  import type { ShownProtection, VerifiedOperation } from '../../../core/chain/verify/index.ts'
  import { blameOf, paidBy } from '../../../core/chain/verify/paid.ts'
  import { describeRecovery } from '../../../core/chain/verify/purpose.ts'
  import type { Keys } from '../../../core/protocol/keys.ts'
  import Address from '../Address.svelte'
  import Badge from '../Badge.svelte'
  import Card from '../Card.svelte'
  import Fact from '../Fact.svelte'
  import Facts from '../Facts.svelte'
  import { counted } from '../format.ts'
  import Notice from '../Notice.svelte'
  import Payment from '../payment/Payment.svelte'
  import { algorithmsOf, PROTECTIONS } from '../protection.ts'
  import ProtectionBadge from '../ProtectionBadge.svelte'
  import Untrusted from '../Untrusted.svelte'
  import CallList from './CallList.svelte'
  import CheckList from './CheckList.svelte'
  import ExpressChain from './ExpressChain.svelte'
  import Party from './Party.svelte'
  import type { Report } from './session.svelte.ts'
  import Shortfalls from './Shortfalls.svelte'
  import TermsFacts from './TermsFacts.svelte'
  import TokenClaims from './TokenClaims.svelte'
  import TransferList from './TransferList.svelte'
  import { asPayment, dateOf, protectionName, titleOf } from './words.ts'

  interface Props {
    operation: VerifiedOperation
    report: Report
    position: string
    /** Asks for the report on another transaction. */
    onfollow: (hash: Hash) => void
  }

  let { operation, report, position, onfollow }: Props = $props()

  const MOST_SUMS = 4
  const { account, keys, protection, verdict, requested = [] } = $derived(operation)
  const transfers = $derived([...operation.transfers, ...requested])
  const { block } = $derived(report.verification)
  const paid = $derived([...paidBy(operation), ...requested.filter(({ from }) => from === account)])
  const shortfalls = $derived(operation.arrivals?.filter(fellShort) ?? [])
  const sums = $derived(totals(paid.map(asPayment)))
  const blame = $derived(block && blameOf(operation))

  const BADGES = {
    valid: { tone: 'success', text: 'Valid' },
    invalid: { tone: 'danger', text: 'Invalid' },
    unknown: { tone: 'warning', text: 'Not checked' },
  } as const
</script>

{#snippet guard(keys: Keys, protection: ShownProtection)}
  <span class="small"><Untrusted text={algorithmsOf(keys, keys.ownerKind)} limit={48} /></span>
  {#if protection === 'other-verifier'}
    <Badge tone="danger" icon="warning">{protectionName(protection)}</Badge>
  {:else}
    <ProtectionBadge {protection} />
  {/if}
{/snippet}

<Card>
  <div class="head">
    {#if position}<p><Badge tone={BADGES[verdict].tone}>{position}: {BADGES[verdict].text}</Badge></p>{/if}
    <h2 class={{ muted: sums.length > 0, small: sums.length > 0 }}>{titleOf(operation, block !== null)}</h2>
    {#each sums.slice(0, MOST_SUMS) as payment, i (i)}<p class="sum"><Payment {payment} /></p>{/each}
    {#if sums.length > MOST_SUMS}<p class="muted small">and {sums.length - MOST_SUMS} more, listed below</p>{/if}
  </div>

  {#if requested.length > 0}<TokenClaims {requested} />{/if}

  <Facts>
    <Fact label={operation.kind === 'transfer' || operation.kind === 'batch' ? 'From' : 'Account'} stacked>
      <Party address={account} names={report.names} />
    </Fact>
    {#if paid.length === 1}
      {const { to, contract } = $derived(paid[0]!)}
      <Fact label="To" stacked><Party address={to} names={report.names} /></Fact>
      {#if contract}<Fact label="Token contract" stacked><Address value={contract} /></Fact>{/if}
    {/if}
    <Fact label="Network"><Untrusted text={report.network} limit={80} /></Fact>
    {#if block}
      <Fact label="Confirmations">{block.confirmations.toLocaleString('en')}</Fact>
      <Fact label="Time">{dateOf(block.timestamp)}</Fact>
    {/if}
    {#if keys && protection}<Fact label="Protection">{@render guard(keys, protection)}</Fact>{/if}
    {#if operation.terms}<TermsFacts {operation} />{/if}
    {#if operation.kind === 'recoveryChange'}
      <Fact label="New terms">{describeRecovery(operation.recovery)}</Fact>
      <Fact label="Hash of the recovery keys" stacked><Address value={operation.recovery.keysHash} /></Fact>
    {:else if operation.kind === 'keyChange'}
      <Fact label="New keys">{@render guard(operation.nextKeys, operation.nextProtection)}</Fact>
      <Fact label="New owner" stacked><Address value={operation.nextKeys.owner} /></Fact>
    {:else if operation.kind === 'transfer' && operation.messageBytes !== '0x'}
      <Fact label={operation.message === null ? 'Message (not text, shown as hex)' : 'Message'} stacked>
        <Untrusted text={operation.message ?? operation.messageBytes} lines />
      </Fact>
    {/if}
  </Facts>

  {#if blame === 'theft'}
    <Notice tone="danger">
      The chain executed this all the same. If the account is yours, treat its ECDSA key as stolen, and move what is
      left to a new Enforced account.
    </Notice>
  {:else if blame === 'node'}
    <Notice tone="danger">
      No Twofold account executes such an operation, so this node's answer is probably false. Do not count on the
      payment before another node has confirmed it.
    </Notice>
  {:else if protection === 'anchored'}
    <p class="muted small">{PROTECTIONS.anchored.meaning}</p>
  {/if}
  {#each operation.warnings as warning (warning)}<Notice tone="warning">{warning}</Notice>{/each}
  {#if operation.weakerPeriods.length > 0}
    <Notice title="Protection was weaker before">
      {#each operation.weakerPeriods as { protection, algorithm, fromNonce, untilNonce } (fromNonce)}
        <div>
          {protectionName(protection)} (<Untrusted text={algorithm} limit={32} />) from nonce {fromNonce} to the key change
          at nonce {untilNonce}.
        </div>
      {/each}
    </Notice>
  {/if}

  {#if shortfalls.length > 0}<Shortfalls {shortfalls} />{/if}
  {#if transfers.length > (paid.length === 1 ? 1 : 0)}<TransferList
      {account}
      {transfers}
      executed={block !== null}
    />{/if}
  {#if operation.kind === 'batch' && operation.calls.length > 0}
    <details open={transfers.length === 0}>
      <summary>{counted(operation.calls.length, 'signed call')}</summary>
      <CallList calls={operation.calls} />
    </details>
  {/if}

  {#if operation.express}<ExpressChain {operation} {onfollow} executed={block !== null} />{/if}

  <CheckList checks={operation.checks} />

  <details>
    <summary>Details</summary>
    <Facts>
      <Fact label="Nonce">{operation.nonce}</Fact>
      {#if operation.terms}<Fact label="Epoch of the keys">{operation.terms.epoch}</Fact>{/if}
      <Fact label="Signed hash" stacked><Address value={operation.signedHash} copy="Copy signed hash" /></Fact>
      {#if keys}<Fact label="Owner" stacked><Address value={keys.owner} /></Fact>{/if}
      {#if operation.express}
        <Fact label="Device key" stacked><Address value={operation.express.publicKey} /></Fact>
      {/if}
      {#if keys && (protection === 'enforced' || protection === 'other-verifier')}
        <Fact label="Verifier contract" stacked><Address value={keys.verifier} /></Fact>
      {/if}
    </Facts>
  </details>
</Card>

<style>
  .head {
    display: grid;
    gap: 2px;
    text-align: center;
  }
  .sum {
    font-size: 1.5rem;
    font-weight: 650;
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
</style>
