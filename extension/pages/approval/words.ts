import type { Notice, RequestView, Review } from '../../background/api/views.ts'
import { dateAndTime } from '../ui/format.ts'

const WORDS: Record<Review['kind'], [title: string, action: string]> = {
  connect: ['Connect to this site?', 'Connect'],
  switchChain: ['Switch network?', 'Switch'],
  addChain: ['Add a network?', 'Add and switch'],
  watchAsset: ['Add a token?', 'Add token'],
  message: ['Sign a message?', 'Sign'],
  typedData: ['Sign data?', 'Sign'],
  calls: ['Send a transaction?', 'Confirm'],
}

export function wordsFor({ kind }: RequestView, review?: Review): [title: string, action: string] {
  if (review?.kind === 'message' && review.signIn) return ['Sign in?', 'Sign in']
  if (review?.kind === 'typedData' && review.safe) return ['Sign a Safe transaction?', 'Sign']
  if (review?.kind === 'typedData' && review.rights.length > 0) return ['Give a spending right?', 'Sign']
  if (review?.kind === 'calls' && review.calls.length > 1) return [`Make ${review.calls.length} calls?`, 'Confirm']
  if (review?.kind === 'calls' && review.rights.length > 0) return ['Give a spending right?', 'Confirm']
  return WORDS[kind]
}

/** The screen of the wallet on which a blocker can be mended. */
export const REMEDIES: Partial<Record<Notice['code'], [label: string, screen: string]>> = {
  backup: ['Save the backup file', 'backup'],
  card: ['Save the account card', 'card'],
  fee: ['Refill the fee address', 'refill'],
  balance: ['Add funds', 'addFunds'],
  contracts: ['Open Twofold', ''],
  'unknown-keys': ['Restore a backup file', 'restoreBackup'],
}

export function moment(seconds: bigint): string {
  return dateAndTime(Number(seconds) * 1000)
}

/** The date that a field seems to hold, by its name and size. It is shown beside the number, never in its place. */
export function dateIn({ name, value }: { name: string; value: string }): string | null {
  const isTime = /deadline|expir|valid(after|before|from|to|until)|time(stamp)?$/i.test(name)
  return isTime && /^\d{10}$/.test(value) ? moment(BigInt(value)) : null
}
