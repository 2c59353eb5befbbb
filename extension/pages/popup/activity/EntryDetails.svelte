<script lang="ts">
  import type { Result } from '../../../background/api/messages.ts'
  import type { EntryView } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import { errorText, grouped } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import SummaryCard from '../../ui/payment/SummaryCard.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { back, go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { isPartlyPaid, lookOf } from './states.ts'

  let { entry, nameOf }: { entry: EntryView; nameOf: (address: string) => string | undefined } = $props()

  const ACTIONS = {
    speedUp: 'Speed up',
    cancel: 'Cancel it',
    resend: 'Send again',
    retry: 'Try again',
    catchUp: 'Catch up',
  }

  const task = new Task()
  const { id: entryId, state: stage, hash, receipt, summary } = $derived(entry)
  const { label, tone } = $derived(lookOf(entry))
  const ran = $derived(stage === 'done' || stage === 'declined')
  const repayment = $derived(summary.signing?.repayment)
  const earlier = $derived(entry.hashes.filter((other) => other !== hash))
  // The background's sentence may begin with the word that is already the title.
  const status = $derived(entry.status.replace(new RegExp(`^${label}\\. ?`), ''))
  let signed = $state.raw<Result<'outbox.signed'>>(null)

  $effect(() => {
    if (stage === 'queued' || stage === 'unsent') return
    void status // It changes when a cancellation has been signed.
    ask('outbox.signed', { entryId }).then(
      (answer) => (signed = answer),
      (error) => (task.error = errorText(error)),
    )
  })

  async function act(kind: EntryView['actions'][number]) {
    if (kind !== 'discard') return go('review', { intent: { kind, entryId } })
    await ask('outbox.discard', { entryId })
    back()
    await wallet.refreshEntries()
  }

  function part(title: string, declined: boolean) {
    return { ...summary, title, payments: summary.payments.filter((_, i) => entry.declined.includes(i) === declined) }
  }

  const save = (file: string, kind = 'operation') =>
    saveFile(`twofold-${kind}-${summary.from.slice(0, 8)}-${entry.nonce}.json`, file, 'application/json')
</script>

<Notice {tone} title={label}>
  <Untrusted text={status || `Confirmed on ${wallet.network.name}.`} />
  {#snippet actions()}
    {#if entry.needsOwner}
      <Button small variant="primary" icon="key" onclick={() => task.run(() => ask('owner.show'))}>Sign it now</Button>
    {/if}
    {#if ran && hash && summary.choice}
      <Button small icon="shield" onclick={() => go('verify', { hash })}>Verify</Button>
    {/if}
    {#if ran && hash}<CopyButton text={hash} label="Copy hash" />{/if}
    {#if stage === 'executable' && signed?.cancellation}
      <Button small icon="deposit" onclick={() => save(signed!.cancellation!, 'cancellation')}>
        Save the cancellation
      </Button>
    {:else if stage === 'executable' && signed && summary.choice?.protection !== 'anchored'}
      <Button small icon="deposit" onclick={() => save(signed!.file)}>Save the operation</Button>
    {/if}
    {#each entry.actions.filter((kind) => kind !== 'discard') as kind (kind)}
      <Button small onclick={() => act(kind)}>{ACTIONS[kind]}</Button>
    {/each}
  {/snippet}
</Notice>
{#if isPartlyPaid(entry)}
  <SummaryCard summary={part('Not paid', true)} {nameOf} />
  <SummaryCard summary={part('Paid', false)} {nameOf} />
{:else}
  <SummaryCard {summary} {nameOf} />
{/if}
{#if entry.nonce !== null || entry.origin}
  <Card>
    <Facts>
      {#if entry.origin}<Fact label="Asked by"><Untrusted text={entry.origin} /></Fact>{/if}
      {#if entry.nonce !== null}<Fact label="Nonce">{entry.nonce}</Fact>{/if}
      {#if receipt}
        <Fact label="Block">{receipt.blockNumber}</Fact>
        <Fact label="Gas used">{grouped(receipt.gasUsed)}</Fact>
        <Fact label="Gas price"><Amount value={receipt.gasPrice} decimals={9} symbol="gwei" /></Fact>
        <Fact label="Fee"><Amount value={receipt.fee} /></Fact>
      {/if}
      {#if repayment && (ran || stage === 'pending' || stage === 'executable')}
        <Fact label="Repayment" stacked>
          <Amount value={repayment} />
          <p class="muted small">From the account to whoever pays the fee. It is not a second cost.</p>
        </Fact>
      {/if}
      {#if hash}<Fact label="Transaction hash" stacked><Address value={hash} copy="Copy transaction hash" /></Fact>{/if}
      {#if earlier.length > 0}
        <Fact label="Other transactions sent for it" stacked>
          {#each earlier as other (other)}<div><Address value={other} short copy="Copy hash" /></div>{/each}
        </Fact>
      {/if}
      {#if signed}
        <Fact label="Signature, {signed.signature.length / 2 - 1} bytes">
          <Address value={signed.signature} short copy="Copy signature" />
        </Fact>
      {/if}
    </Facts>
  </Card>
{/if}
{#if task.error}<Notice tone="danger">{task.error}</Notice>{/if}
{#if entry.actions.includes('discard')}
  <Button variant="ghost" small busy={task.busy} onclick={() => task.run(() => act('discard'))}>
    {stage === 'queued' ? 'Do not send it' : entry.owed ? 'Dismiss' : 'Remove from the list'}
  </Button>
{/if}
