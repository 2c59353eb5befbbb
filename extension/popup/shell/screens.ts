import type { Component } from 'svelte'
import type { Address } from 'viem'
import type { Intent } from '../../background/views/payment.ts'
import type { Stage } from './wallet.svelte.ts'

/** What the screens take. One that is not listed takes nothing. */
export interface ScreenProps {
  send: { token?: Address }
  review: { intent: Intent }
  /** `to` is by default the fee address. The other two come from a site's request. */
  refill: { to?: Address; accountId?: string; chainId?: string }
  /** Ids of outbox rows, with spaces between them. */
  result: { ids: string }
  verify: { hash?: string }
  moveIn: { from?: Address }
  newAccount: { link?: 'yes' }
  network: { chainId?: string }
  contact: { address?: string }
  /** An added token to read from its contract again. */
  tokens: { update?: Address }
}

interface Screen {
  load(): Promise<{ default: unknown }>
  /** The stages at which it may show. By default only `ready`. */
  at?: readonly Stage[]
  /** It must outlive a loss of focus, so the toolbar's popup hands it to a tab. */
  tab?: true
}

const UNLOCKED = ['no-network', 'ready'] as const

/** Every screen but Home and Unlock, which are in the first chunk. */
const SCREENS = {
  welcome: { load: () => import('../onboarding/Welcome.svelte'), at: ['empty'] },
  create: { load: () => import('../onboarding/Create.svelte'), at: ['empty'], tab: true },
  restorePhrase: { load: () => import('../onboarding/RestorePhrase.svelte'), at: ['empty'], tab: true },
  restoreBackup: { load: () => import('../onboarding/RestoreBackup.svelte'), at: ['empty', ...UNLOCKED], tab: true },
  forgot: { load: () => import('../onboarding/Forgot.svelte'), at: ['locked'] },
  damaged: { load: () => import('../onboarding/Damaged.svelte'), at: ['damaged'] },
  fund: { load: () => import('../onboarding/Fund.svelte') },

  more: { load: () => import('../home/More.svelte') },
  verify: { load: () => import('../home/Verify.svelte'), at: ['empty', 'locked', 'damaged', ...UNLOCKED] },

  accounts: { load: () => import('../accounts/Accounts.svelte') },
  account: { load: () => import('../accounts/Account.svelte') },
  addAccount: { load: () => import('../accounts/AddAccount.svelte') },
  newAccount: { load: () => import('../accounts/NewAccount.svelte') },
  importPhrase: { load: () => import('../accounts/ImportPhrase.svelte'), tab: true },
  importTlv: { load: () => import('../accounts/ImportTlv.svelte') },
  addByAddress: { load: () => import('../accounts/AddByAddress.svelte') },
  discover: { load: () => import('../accounts/Discover.svelte') },
  keys: { load: () => import('../accounts/Keys.svelte') },
  rotate: { load: () => import('../accounts/Rotate.svelte') },

  receive: { load: () => import('../payments/Receive.svelte') },
  send: { load: () => import('../payments/Send.svelte') },
  deposit: { load: () => import('../payments/Deposit.svelte') },
  withdraw: { load: () => import('../payments/Withdraw.svelte') },
  refill: { load: () => import('../payments/Refill.svelte') },
  payMany: { load: () => import('../payments/PayMany.svelte') },
  sendNft: { load: () => import('../payments/SendNft.svelte') },
  moveIn: { load: () => import('../payments/MoveIn.svelte') },
  submit: { load: () => import('../payments/Submit.svelte'), tab: true },
  review: { load: () => import('../payments/Review.svelte') },

  result: { load: () => import('../activity/Result.svelte') },
  history: { load: () => import('../activity/History.svelte') },
  tokens: { load: () => import('../activity/Tokens.svelte') },
  allowances: { load: () => import('../activity/Allowances.svelte') },

  settings: { load: () => import('../settings/Settings.svelte') },
  backup: { load: () => import('../settings/Backup.svelte'), at: UNLOCKED, tab: true },
  password: { load: () => import('../settings/Password.svelte') },
  phrase: { load: () => import('../settings/Phrase.svelte'), tab: true },
  contacts: { load: () => import('../settings/Contacts.svelte') },
  contact: { load: () => import('../settings/Contact.svelte') },
  networks: { load: () => import('../settings/Networks.svelte'), at: UNLOCKED },
  network: { load: () => import('../settings/Network.svelte'), at: UNLOCKED },
  sites: { load: () => import('../settings/Sites.svelte') },
} satisfies Record<string, Screen>

export type ScreenName = keyof typeof SCREENS

const table: Record<ScreenName, Screen> = SCREENS

export const isScreen = (name: string): name is ScreenName => Object.hasOwn(table, name)

export const isOpenAt = (name: ScreenName, stage: Stage): boolean => (table[name].at ?? ['ready']).includes(stage)

export const needsTab = (name: ScreenName): boolean => table[name].tab === true

export async function loadScreen(name: ScreenName): Promise<Component> {
  return (await table[name].load()).default as Component
}
