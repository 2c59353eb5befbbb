import { expect, it } from 'vitest'
import { clockOf, parseDay } from './day.ts'

it.each([
  ['2026-03-01', 'UTC', '2026-03-01 00:00:00', 24],
  ['2026-03-29', 'Europe/Berlin', '2026-03-28 23:00:00', 23],
  ['2026-11-01', 'America/New_York', '2026-11-01 04:00:00', 25],
  ['2026-01-01', 'Pacific/Kiritimati', '2025-12-31 10:00:00', 24],
  ['2026-01-01', 'Asia/Kathmandu', '2025-12-31 18:15:00', 24],
  // Clocks went from 23:59 to 01:00.
  ['2018-11-04', 'America/Sao_Paulo', '2018-11-04 03:00:00', 23],
])('finds the edges of %s in %s', (day, zone, first, hours) => {
  const { start, end } = parseDay(day, zone)
  expect([clockOf('UTC')(start), (end - start) / 3600]).toEqual([first, hours])
})

it('refuses a day or a zone that does not exist', () => {
  for (const day of ['2026-02-30', '2026-13-01', '1.3.2026', '0026-03-01', ''])
    expect(() => parseDay(day, 'UTC')).toThrow('not a day')
  expect(() => parseDay('2026-03-01', 'Mars/Olympus')).toThrow('time zone is not known')
})
