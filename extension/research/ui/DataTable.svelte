<!-- A table that sorts by any column, with the mouse or the keyboard. The first column names the row. -->
<script lang="ts" generics="Row">
  import { cellNotes, cellText, nextSorting, sortRows, type Column, type Sorting } from './table.ts'

  interface Props {
    caption: string
    columns: readonly Column<Row>[]
    rows: readonly Row[]
    /** For a caption that would repeat the heading above it. Screen readers still get it. */
    hideCaption?: boolean
    /** Why a row has no figures. It takes the place of the cells from the first numeric column on. */
    failure?: (row: Row) => string | undefined
  }

  let { caption, columns, rows, hideCaption, failure }: Props = $props()
  let sorting = $state<Sorting>()

  const sortColumn = $derived(columns.find(({ label }) => label === sorting?.label))
  const sorted = $derived(sorting && sortColumn ? sortRows(rows, sortColumn, sorting.direction) : rows)
  const numeric = $derived(
    columns.map((column) => column.numeric ?? rows.some((row) => typeof column.value(row) === 'number')),
  )
  const labelColumns = $derived(Math.max(1, numeric.indexOf(true)))
  const ARROWS = { ascending: '↑', descending: '↓', none: '↕' }
</script>

{#snippet cell(column: Column<Row>, row: Row)}
  {cellText(column, row)}
  {#each cellNotes(column, row) as note, i (i)}<small class="muted">{note}</small>{/each}
{/snippet}

<div class="scroller">
  <table>
    <caption class={hideCaption ? 'visually-hidden' : 'label'}>{caption}</caption>
    <thead>
      <tr>
        {#each columns as { label }, i (i)}
          {const direction = $derived(sorting?.label === label ? sorting.direction : undefined)}
          <th scope="col" class={{ numeric: numeric[i] }} aria-sort={direction}>
            <button type="button" onclick={() => (sorting = nextSorting(sorting, label))}>
              {label}<span aria-hidden="true" data-arrow={ARROWS[direction ?? 'none']}></span>
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each sorted as row, r (r)}
        {const problem = $derived(failure?.(row))}
        <tr>
          {#each problem ? columns.slice(0, labelColumns) : columns as column, i (i)}
            {#if i === 0}
              <th scope="row" class={{ numeric: numeric[i] }}>{@render cell(column, row)}</th>
            {:else}
              <td class={{ numeric: numeric[i] }} data-label={column.label}>{@render cell(column, row)}</td>
            {/if}
          {/each}
          {#if problem}<td class="error-text" colspan={columns.length - labelColumns}>{problem}</td>{/if}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .scroller {
    position: relative;
    overflow-x: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 0.8125rem;
    font-variant-numeric: tabular-nums;
  }
  caption {
    padding-bottom: 6px;
    text-align: start;
  }
  th,
  td {
    padding: 7px 6px;
    border-bottom: 1px solid var(--border);
    text-align: start;
    vertical-align: top;
  }
  thead th {
    padding: 0;
    border-bottom-color: var(--border-strong);
    vertical-align: bottom;
  }
  tbody th {
    font-weight: 600;
    white-space: nowrap;
  }
  tbody tr:hover {
    background: var(--surface-2);
  }
  .numeric {
    text-align: end;
  }
  td.numeric {
    white-space: nowrap;
  }
  small {
    display: block;
    font-size: 0.75rem;
    font-weight: 400;
  }
  th small {
    white-space: normal;
  }
  button {
    width: 100%;
    padding: 7px 6px;
    border: 0;
    border-radius: 6px;
    outline-offset: -2px;
    background: none;
    color: var(--muted);
    font-weight: 600;
    text-align: inherit;
    cursor: pointer;
  }
  button:hover,
  [aria-sort] button {
    color: var(--accent);
  }
  [data-arrow]::after {
    content: '\a0' attr(data-arrow);
  }
  /* On a phone each row is a card, and the headers are a row of buttons that sort. */
  @media (max-width: 40rem) {
    table,
    caption,
    thead,
    tbody {
      display: block;
    }
    thead tr {
      display: flex;
      flex-wrap: wrap;
    }
    tbody tr {
      display: grid;
      grid-template-columns: 1fr 1fr;
      padding: 6px 0;
      border-top: 1px solid var(--border);
    }
    tr :is(th, td, td.numeric) {
      min-width: 0;
      padding: 3px 6px;
      border: 0;
      text-align: start;
      white-space: normal;
      overflow-wrap: anywhere;
    }
    thead tr th {
      padding: 0;
    }
    tbody th,
    td[colspan] {
      grid-column: 1 / -1;
    }
    td[data-label]::before {
      display: block;
      color: var(--muted);
      font-size: 0.75rem;
      content: attr(data-label) / '';
    }
  }
</style>
