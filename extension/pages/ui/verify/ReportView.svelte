<script lang="ts">
  import type { Hash } from 'viem'
  import { writeEvidence } from '../../../core/chain/verify/evidence.ts'
  import type { Evidence, Reason } from '../../../core/chain/verify/index.ts'
  import { blameOf, onlyDeclined } from '../../../core/chain/verify/paid.ts'
  import Address from '../Address.svelte'
  import Button from '../Button.svelte'
  import Card from '../Card.svelte'
  import { provideCoin } from '../coin.ts'
  import Notice from '../Notice.svelte'
  import { saveFile } from '../save-file.ts'
  import { Task } from '../task.svelte.ts'
  import OperationCard from './OperationCard.svelte'
  import type { Report } from './session.svelte.ts'
  import { inExtension } from './wallet.ts'

  interface Props {
    report: Report
    onothernode?: () => void
    /** Asks for the report on another transaction. */
    onfollow: (hash: Hash) => void
  }

  let { report, onothernode, onfollow }: Props = $props()
  provideCoin(() => report.coin)
  const { verdict, reason, summary, trouble, operations, lookAlikes, transactionHash } = $derived(report.verification)

  const TITLES: Partial<Record<Reason, string>> = {
    'not-found': 'Not found',
    pending: 'Pending',
    reverted: 'Failed transaction',
    'no-operation': 'Not a Twofold payment',
    'look-alike': 'Imitation of a Twofold payment',
  }

  const look = $derived.by(() => {
    if (verdict === 'invalid') {
      const declined = operations.every((operation) => operation.verdict !== 'invalid' || onlyDeclined(operation))
      return { tone: 'danger', title: declined ? 'The token declined' : 'Invalid' } as const
    }
    if (verdict === 'valid' && reason === 'checked') return { tone: 'success', title: 'Valid' } as const
    if (verdict === 'valid') return { tone: 'info', title: 'Signatures valid, chain not checked' } as const
    const tone = reason === 'look-alike' ? 'danger' : reason === 'no-operation' ? 'info' : 'warning'
    return { tone, title: TITLES[reason] ?? 'Could not check' } as const
  })

  const nodeMayLack = $derived(
    (verdict === 'unknown' && ['checked', 'not-found', 'node-error'].includes(reason)) ||
      (reason === 'checked' && operations.some((operation) => blameOf(operation) === 'node')),
  )
  const saving = new Task()

  function save(evidence: Evidence) {
    saveFile(`twofold-evidence-${transactionHash.slice(2, 10)}.json`, writeEvidence(evidence), 'application/json')
  }

  /** In the popup the answer starts below the fold. */
  function reveal(element: HTMLElement) {
    element.focus({ preventScroll: true })
    element.scrollIntoView({ block: 'start' })
  }
</script>

<section class="stack" aria-label="Result" tabindex="-1" {@attach reveal}>
  <Notice {...look}>
    {summary}
    {#if trouble === 'unreachable' && !inExtension}
      If the node is running, it may not let this page ask it: it must allow the origin {location.origin} (CORS).
      {#if location.protocol === 'https:'}A page on https can ask only a node on https or on this computer.{/if}
    {/if}
    {#snippet actions()}
      {#if onothernode && nodeMayLack}<Button small onclick={onothernode}>Ask another node</Button>{/if}
    {/snippet}
  </Notice>

  {#each operations as operation, i (i)}
    <OperationCard
      {operation}
      {report}
      {onfollow}
      position={operations.length > 1 ? `${i + 1} of ${operations.length}` : ''}
    />
  {/each}

  {#if lookAlikes.length > 0}
    <Notice tone="warning" title="Ignored: events that only look like Twofold's">
      They came from {#each lookAlikes.slice(0, 3) as address (address)}<div><Address value={address} /></div>{/each}
      {#if lookAlikes.length > 3}and {lookAlikes.length - 3} more.{/if}
    </Notice>
  {/if}

  {#if reason === 'offline'}
    <Card title="What a file can prove">
      <p class="small">
        <strong>A file with valid signatures proves</strong> that keys which descend from the account's address signed exactly
        this, for this chain and nonce.
      </p>
      <p class="small">
        <strong>Only a node can tell</strong> whether it ran, in which transaction, which tokens moved, and whether
        those keys still ruled the account{operations.some(({ express }) => express)
          ? ' and had not revoked the device key'
          : ''}. Before you count on the money, verify the transaction that the file names. No signature covers its
        hash:
      </p>
      <Address value={transactionHash} copy="Copy transaction hash" />
    </Card>
  {/if}

  {#if report.evidence}
    {const evidence = $derived(report.evidence)}
    <Button icon="file" wide onclick={() => saving.run(() => save(evidence))}>Save evidence file</Button>
    {#if saving.error}<p class="error-text" role="alert">The file could not be made.</p>{/if}
    <p class="muted small">Anyone can check the signatures in it offline. It holds only what is public on the chain.</p>
  {/if}
</section>
