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
    json: () => unknown
  }

  let { name, columns, rows, json }: Props = $props()

  const saveCsv = () => saveFile(`${name}.csv`, writeCsv(csvCells(columns, rows)), 'text/csv')
  const saveJson = async () =>
    saveFile(`${name}.json`, `${JSON.stringify(await json(), null, 2)}\n`, 'application/json')
</script>

<div class="row">
  <Button small icon="deposit" onclick={saveCsv}>Export CSV</Button>
  <Button small icon="deposit" onclick={saveJson}>Export JSON</Button>
</div>
