import type { Preview } from '../../../background/api/views.ts'

/** The word beside a review's fee: Full if any step is, and empty for version 1. */
export function wayOf({ steps }: Preview): string {
  const signings = steps.flatMap(({ signing }) => signing ?? [])
  if (signings.length === 0) return ''
  return signings.every(({ express }) => express) ? 'Express' : 'Full'
}
