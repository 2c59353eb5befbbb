<!-- One row of the history, as the feed opens it. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { HistoryRow } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Card from '../../ui/Card.svelte'
  import { dateAndTime } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { knownNames } from '../parts/names.svelte.ts'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { lineOfRow } from './feed.ts'
  import { partyNames } from './party-names.ts'
  import RowDetails from './RowDetails.svelte'
  import Sums from './Sums.svelte'
  import { headingOf } from './words.ts'

  let { id }: ScreenProps['payment'] = $props()

  const form = new Form()
  const nameOf = knownNames()
  let row = $state.raw<HistoryRow | null>()

  async function read() {
    const { rows } = await ask('feed.stored', { accountId: wallet.account.id })
    row = rows.find((it) => it.id === id) ?? null
  }

  onMount(() => void form.run(read))
</script>

<Screen title="Payment" {form}>
  {#if row}
    {const line = $derived(lineOfRow(row))}
    {const named = $derived(partyNames(line, nameOf))}
    <div class="head">
      <h2 class="muted"><Untrusted text={headingOf(line, named).title} limit={80} /></h2>
      <div class="sums"><Sums movements={line.movements} /></div>
      <p class="muted small">{dateAndTime(row.time * 1000)}</p>
    </div>
    <Card><RowDetails {row} nameOf={named} /></Card>
  {:else if row === null}
    <Notice>This is not in the recent activity of this account and network. Look at the history.</Notice>
  {/if}
</Screen>

<style>
  .head {
    padding: 8px 0;
    text-align: center;
  }
  h2 {
    font-size: inherit;
  }
  .sums {
    display: grid;
    font-size: 1.75rem;
    letter-spacing: -0.02em;
  }
</style>
