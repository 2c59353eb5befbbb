<script lang="ts" generics="Row">
  import { writeCsv } from '../../core/input/csv.ts'
  import Button from '../../pages/ui/Button.svelte'
  import { saveFile } from '../../pages/ui/save-file.ts'
  import { csvCells, type Column } from './table.ts'

  interface Props {
    /** The files' name, without its ending. */
    name: string
    columns: readonly Column<Row>[]
    rows: readonly Row[]
    /** False if the run was cancelled or goes on. Both files then say so, in their names too. */
    complete: boolean
    json: () => object | Promise<object>
  }

  let { name, columns, rows, complete, json }: Props = $props()

  const file = $derived(complete ? name : `${name}-incomplete`)

  function saveCsv() {
    const mark = { label: 'complete', value: () => `${complete}` }
    saveFile(`${file}.csv`, writeCsv(csvCells([...columns, mark], rows)), 'text/csv')
  }

  /** `table` has the figures that the page works out from the record. */
  async function saveJson() {
    const table = rows.map((row) => Object.fromEntries(columns.map(({ label, value }) => [label, value(row)])))
    saveFile(`${file}.json`, `${JSON.stringify({ ...(await json()), table }, null, 2)}\n`, 'application/json')
  }
</script>

<div class="row">
  <Button small icon="deposit" onclick={saveCsv}>Export CSV</Button>
  <Button small icon="deposit" onclick={saveJson}>Export JSON</Button>
</div>
