<!-- Asks how to read a list that has several readings, and shows what each row then pays. -->
<script lang="ts">
  import { formatAmount } from '../../../core/input/amount.ts'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import { choicesFor, type Column } from '../../../core/input/payee-choices.ts'
  import type { Reading } from '../../../core/input/payee-reading.ts'
  import type { Asset } from '../../../core/input/payee-units.ts'
  import { parsePayees } from '../../../core/input/payees.ts'
  import Card from '../../ui/Card.svelte'
  import { shortHex } from '../../ui/format.ts'
  import Select from '../../ui/Select.svelte'
  import { visibleText } from '../../ui/untrusted.ts'

  let { list, asset, reading = $bindable() }: { list: string; asset: Asset; reading: Reading } = $props()

  const COLUMNS_SHOWN = 12
  const UNCHOSEN = { value: undefined, label: 'Choose…', disabled: true }
  const FORMATS = [
    UNCHOSEN,
    { value: '.' as const, label: '1,234.56 (decimal point)' },
    { value: ',' as const, label: '1.234,56 (decimal comma)' },
  ]

  const choices = $derived(choicesFor(list, asset, reading))
  const amounts = $derived.by(() => {
    const payees = choices ? attempt(() => parsePayees(list, asset, reading)) : []
    return new Map(payees instanceof InputError ? [] : payees.map(({ line, amount }) => [line, amount]))
  })

  const nameOf = ({ index, heading }: Column) => visibleText(heading, 24) || `Column ${index + 1}`
  const optionsOf = (kind: Column['holds']) => [
    UNCHOSEN,
    ...choices!.columns.filter(({ holds }) => holds === kind).map((it) => ({ value: it.index, label: nameOf(it) })),
  ]
  const cellText = (cell = '') => (/^0x[\da-f]{40}$/i.test(cell) ? shortHex(cell) : visibleText(cell, 24))
</script>

{#if choices}
  {const columns = $derived(choices.columns.slice(0, COLUMNS_SHOWN))}
  <Card>
    <div class="stack">
      <p class="small">This list can be read in more than one way. Say which you mean.</p>
      {#if choices.asked.includes('amountColumn')}
        <Select label="Amount column" name="payees" options={optionsOf('numbers')} bind:value={reading.amountColumn} />
      {/if}
      {#if choices.asked.includes('addressColumn')}
        <Select
          label="Address column"
          name="payees"
          options={optionsOf('addresses')}
          bind:value={reading.addressColumn}
        />
      {/if}
      {#if choices.asked.includes('decimalMark')}
        <Select label="Number format" name="payees" options={FORMATS} bind:value={reading.decimalMark} />
      {/if}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div class="rows small" role="region" aria-label="Preview" tabindex="0">
        <table>
          <thead>
            <tr>
              <th>Pays</th>
              {#each columns as column (column.index)}<th>{nameOf(column)}</th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each choices.rows as { line, cells } (line)}
              {const amount = $derived(amounts.get(line))}
              <tr>
                <th scope="row">
                  {amount === undefined ? '?' : `${formatAmount(amount, asset.decimals)} ${asset.symbol}`}
                </th>
                {#each columns as { index } (index)}<td class="muted">{cellText(cells[index])}</td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    </div>
  </Card>
{/if}

<style>
  .rows {
    max-height: 170px;
    overflow: auto;
    /* A wide table scrolls here, and does not widen the screen. */
    contain: inline-size;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 4px 12px 4px 0;
    text-align: left;
    white-space: nowrap;
  }
  thead th {
    border-bottom: 1px solid var(--border-strong);
  }
</style>
