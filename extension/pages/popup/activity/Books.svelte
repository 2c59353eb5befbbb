<!-- One file for an accountant: every account and network, for a range of days. -->
<script lang="ts">
  import type { Books } from '../../../background/api/views.ts'
  import { parseDay } from '../../../core/input/day.ts'
  import { InputError } from '../../../core/input/errors.ts'
  import { ask } from '../../ui/background.ts'
  import Badge from '../../ui/Badge.svelte'
  import Field from '../../ui/Field.svelte'
  import { counted } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import Select from '../../ui/Select.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import Progress from '../parts/Progress.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'

  const { timeZone } = Intl.DateTimeFormat().resolvedOptions()
  const year = new Date().getFullYear()
  const PERIODS = [
    ...[year, year - 1].map((it) => ({ value: `${it}`, label: `The year ${it}` })),
    { value: 'all', label: 'All time' },
    { value: 'days', label: 'From one day to another' },
  ]

  const form = new Form()
  const fields = $state({ period: `${year}`, from: '', to: '' })
  let saved = $state.raw<{ fields: string; name: string; books: Books }>()
  const shown = $derived(saved?.fields === JSON.stringify(fields) && !form.busy ? saved : undefined)

  function readDay(day: string): string {
    if (!day.trim()) throw new InputError('Enter a day.')
    parseDay(day, timeZone)
    return day.trim()
  }

  function readPeriod(): { from: string | null; to: string | null } {
    const { period, from, to } = fields
    if (period === 'days') return form.read({ from: () => readDay(from), to: () => readDay(to) })
    return period === 'all' ? { from: null, to: null } : { from: `${period}-01-01`, to: `${period}-12-31` }
  }

  async function save() {
    const [{ from, to }, asked] = [readPeriod(), JSON.stringify(fields)]
    const books = await ask('books.export', { from, to, timeZone })
    const name = `twofold-books${from ? `-${from}-to-${to}` : ''}${books.complete ? '' : '-incomplete'}.csv`
    saveFile(name, books.csv, 'text/csv')
    saved = { fields: asked, name, books }
  }
</script>

<Screen title="Books" {form} action="Export CSV" onsubmit={save}>
  <p class="muted">
    One spreadsheet of all your accounts, on every network that you use. It has each payment and fee, with a running
    balance that is checked against the chain.
  </p>
  <Select label="Period" options={PERIODS} hint="Days are those of {timeZone}." bind:value={fields.period} />
  {#if fields.period === 'days'}
    <Field label="First day" placeholder="{year}-01-01" bind:value={fields.from} {...form.field('from')} />
    <Field label="Last day" placeholder="{year}-03-31" bind:value={fields.to} {...form.field('to')} />
  {/if}
  {#if form.busy}<Progress message="books.export" label="Reading the chains. This can take a few minutes." />{/if}
  {#if shown}
    {const { complete, networks } = $derived(shown.books)}
    <Notice tone={complete ? 'success' : 'warning'} title={complete ? 'Saved' : 'Saved, but incomplete'}>
      {shown.name}
    </Notice>
    <List>
      {#each networks as { chainId, name, entries, unexplained, problems } (chainId)}
        <Item icon="globe" title={name}>
          {counted(entries, 'line')}{#if unexplained}, of which {unexplained} with no record on the chain{/if}.
          {#each problems as problem (problem)}<Untrusted text="{problem} " />{/each}
          {#snippet value()}{#if problems.length}<Badge tone="warning">Incomplete</Badge>{/if}{/snippet}
        </Item>
      {/each}
    </List>
  {/if}
</Screen>
