<script lang="ts">
  import { onMount } from 'svelte'
  import type { Result } from '../../../../background/api/messages.ts'
  import { ask } from '../../../ui/background.ts'
  import Badge from '../../../ui/Badge.svelte'
  import Button from '../../../ui/Button.svelte'
  import Card from '../../../ui/Card.svelte'
  import Fact from '../../../ui/Fact.svelte'
  import Facts from '../../../ui/Facts.svelte'
  import Notice from '../../../ui/Notice.svelte'
  import Spinner from '../../../ui/Spinner.svelte'
  import Untrusted from '../../../ui/Untrusted.svelte'
  import Item from '../../parts/Item.svelte'
  import List from '../../parts/List.svelte'
  import { Form } from '../../shell/form.svelte.ts'
  import { go } from '../../shell/navigation.svelte.ts'
  import Screen from '../../shell/Screen.svelte'
  import { wallet } from '../../shell/wallet.svelte.ts'
  import Changes from './Changes.svelte'
  import { findingsOf } from './findings.ts'
  import { STEP_BUTTONS, type Step } from './next-step.ts'
  import Rulings from './Rulings.svelte'

  const form = new Form()
  let facts = $state.raw<Result<'security.facts'>>()
  /** Null if they could not be read. */
  let granted = $state.raw<Result<'tokens.allowances'> | null>()

  const open = $derived(granted?.allowances ?? [])
  const findings = $derived(
    facts &&
      findingsOf({
        ...facts,
        account: wallet.account,
        allowances: open.length,
      }),
  )
  const allowancesText = $derived.by(() => {
    if (!granted) return granted === null ? 'They could not be read' : 'Reading the chain…'
    const inPermit2 = open.filter(({ permit2 }) => permit2).length
    const count = open.length > 0 ? `${open.length} open` : 'None found'
    const rest = granted.complete ? '' : '. There may be more.'
    return `${count} on this network${inPermit2 > 0 ? `, ${inPermit2} in Permit2` : ''}${rest}`
  })

  async function read() {
    const accountId = wallet.account.id
    // Allowances come last among the steps, so a late answer never changes a button that is shown.
    ask('tokens.allowances', { accountId }).then(
      (answer) => (granted = answer),
      () => (granted = null),
    )
    facts = await ask('security.facts', { accountId })
  }

  async function take({ action, on: { chainId } }: Step) {
    if (chainId !== wallet.network.chainId) {
      await ask('networks.select', { chainId })
      await wallet.refresh()
    }
    await (action === 'stopRecovery' || action === 'finishRecovery'
      ? go('review', { intent: { kind: action } })
      : go(action))
  }

  onMount(() => void form.run(read))
</script>

<Screen title="Security" {form} action={form.error && !facts ? 'Try again' : undefined} onsubmit={read}>
  <p class="muted"><Untrusted text={wallet.account.name} /> on <Untrusted text={wallet.network.name} /></p>
  {#if facts && findings}
    {const { step, theft, losses, rulings } = $derived(findings)}
    {#if step}
      <Card title="Your next step">
        {#snippet aside()}{#if step.action === 'stopRecovery'}<Badge tone="danger" icon="warning">
              Urgent
            </Badge>{/if}{/snippet}
        <p><Untrusted text={step.reason} /></p>
        <Button variant="primary" wide onclick={() => form.run(() => take(step))}>{STEP_BUTTONS[step.action]}</Button>
        {#if step.on !== facts.here}
          <p class="muted small">This switches the wallet to <Untrusted text={step.on.name} />.</p>
        {/if}
      </Card>
    {:else if granted !== undefined}
      {const unread = $derived(facts.silent.length > 0 || !granted?.complete)}
      <Notice>
        {facts.here.keys
          ? 'Twofold has no further step to suggest'
          : 'Wait until the delay of your recovery is over'}{unread ? ', but it could not read everything.' : '.'}
      </Notice>
    {/if}
    <Card title="What a thief needs">
      {#if theft.ways.length > 1}<p class="muted small">Any one of these is enough.</p>{/if}
      <ul class="stack tight">
        {#each theft.ways as way (way)}<li>{way}</li>{/each}
      </ul>
      {#each theft.notes as note (note)}<p class="muted small">{note}</p>{/each}
    </Card>
    <List>
      <Item icon="shield" title="Allowances" onclick={() => go('allowances')}>{allowancesText}</Item>
    </List>
    {#if losses.length > 0}
      <Card title="If you lose one thing">
        <Facts>
          {#each losses as { thing, outcome, isFinal } (thing)}
            <Fact label={thing} stacked><span class={{ final: isFinal }}>{outcome}</span></Fact>
          {/each}
        </Facts>
      </Card>
    {/if}
    <Rulings {rulings} silent={facts.silent} />
  {:else if form.busy}
    <Spinner label="Asking the networks that you use…" />
  {/if}
  {#if facts || form.error}<Changes />{/if}
</Screen>

<style>
  ul {
    margin: 0;
    padding-left: 18px;
  }
  .final {
    color: var(--danger);
  }
</style>
