import { expect, it } from 'vitest'
import { formatDuration, formatEstimate } from './format.ts'
import { csvCells, formatValue, nextSorting, sortRows } from './table.ts'

const itself = { label: 'Value', value: (row) => row }

it('sorts numbers by size and names naturally, with empty cells last either way', () => {
  const cells = { label: 'Value', value: (row) => row ?? undefined }
  expect(sortRows([10, null, 9, 0.5], cells, 'ascending')).toEqual([0.5, 9, 10, null])
  expect(sortRows([10, null, 9, 0.5], cells, 'descending')).toEqual([10, 9, 0.5, null])
  expect(sortRows(['Falcon-1024', 'Falcon-512'], itself, 'ascending')).toEqual(['Falcon-512', 'Falcon-1024'])
})

it('goes from ascending to descending to unsorted, and starts anew on another column', () => {
  const descending = nextSorting(nextSorting(undefined, 'A'), 'A')
  expect(descending).toEqual({ label: 'A', direction: 'descending' })
  expect(nextSorting(descending, 'A')).toBeUndefined()
  expect(nextSorting(descending, 'B')).toEqual({ label: 'B', direction: 'ascending' })
})

it('shows three digits, and exports values without separators or binary noise', () => {
  const values = [0.1 + 0.2, 12_345.6, 16_777_216_001, 2.5e-9, undefined]
  expect(values.map(formatValue)).toEqual(['0.300', '12,346', '16,777,216,001', '2.50e-9', '–'])
  expect(csvCells([itself], values).flat()).toEqual(['Value', '0.3', '12345.6', '16777216001', '2.5e-9', ''])
})

it('writes durations, and rounds forecasts', () => {
  expect([0.2, 59.6, 200, 7500].map(formatDuration)).toEqual(['0 s', '1 min', '3 min 20 s', '2 h 5 min'])
  expect([1, 42, 700].map(formatEstimate)).toEqual(['5 s', '40 s', '12 min'])
})
