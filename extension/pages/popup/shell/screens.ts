import type { Component } from 'svelte'
import type { Address } from 'viem'
import type { Intent } from '../../../background/api/views.ts'
import type { Stage } from './wallet.svelte.ts'

/** What the screens take. One that is not listed takes nothing. */
export interface ScreenProps {
  send: { token?: Address }
  sendNft: { contract?: Address; tokenId?: string }
  review: { intent: Intent }
  /** `to` is by default the fee address. `accountId` and `chainId` come from a site's request. */
  refill: { to?: Address; from?: Address; accountId?: string; chainId?: string }
  /** Ids of outbox rows, with spaces between them. */
  result: { ids: string }
  /** The id of a row of the feed. */
  payment: { id: string }
  request: { id: string }
  verify: { hash?: string }
  moveIn: { from?: Address }
  /** The old address, as it stands in the page's own. */
  sendIn: { from?: string }
  newAccount: { link?: 'yes' }
  /** The new wallet is for an account that a sheet will bring. */
  create: { recover?: 'yes' }
  sheet: { heir?: 'yes' }
  network: { chainId?: string }
  contact: { address?: string }
  watched: { address: Address }
  /** By default it is the selected account's. */
  history: { watched?: Address }
  /** An added token to read from its contract again. */
  tokens: { update?: Address }
}

interface Screen {
  /** The stages at which it may show. By default only `ready`. */
  at?: readonly Stage[]
  /** It must outlive a loss of focus, so the toolbar's popup hands it to a tab. */
  tab?: true
}

const UNLOCKED = ['no-network', 'ready'] as const

/** Every screen but Home and Unlock, which are in the first chunk. */
const SCREENS = {
  welcome: { at: ['empty'] },
  create: { at: ['empty'], tab: true },
  restorePhrase: { at: ['empty'], tab: true },
  restoreBackup: { at: ['empty', ...UNLOCKED], tab: true },
  forgot: { at: ['locked'] },
  damaged: { at: ['damaged'] },

  more: {},
  feeAddress: {},
  verify: { at: ['empty', 'locked', 'damaged', ...UNLOCKED] },

  accounts: {},
  account: {},
  portfolio: {},
  addAccount: {},
  newAccount: {},
  importPhrase: { tab: true },
  importTlv: {},
  addByAddress: {},
  discover: {},
  watch: {},
  watched: {},
  security: {},
  keys: {},
  rotate: {},
  changeOwner: { tab: true },

  guardedAccount: { tab: true },
  sheet: { tab: true },
  card: { tab: true },
  fromCard: { tab: true },
  recover: { tab: true },
  recovery: {},

  receive: {},
  newRequest: {},
  request: {},
  send: {},
  addFunds: {},
  deposit: {},
  withdraw: {},
  refill: {},
  payMany: {},
  sendNft: {},
  moveIn: {},
  sendIn: { tab: true },
  move: {},
  submit: { tab: true },
  review: {},

  result: {},
  payment: {},
  history: {},
  books: { tab: true },
  tokens: {},
  nfts: {},
  allowances: {},

  settings: {},
  backup: { at: UNLOCKED, tab: true },
  devices: {},
  password: {},
  phrase: { tab: true },
  contacts: {},
  contact: {},
  networks: { at: UNLOCKED },
  network: { at: UNLOCKED },
  sites: {},
  privacy: {},
} satisfies Record<string, Screen>

export type ScreenName = keyof typeof SCREENS

const table: Record<ScreenName, Screen> = SCREENS

export const isScreen = (name: string): name is ScreenName => Object.hasOwn(table, name)

export const isOpenAt = (name: ScreenName, stage: Stage): boolean => (table[name].at ?? ['ready']).includes(stage)

export const needsTab = (name: ScreenName): boolean => table[name].tab === true

export type Loaders = Record<ScreenName, () => Promise<{ default: unknown }>>

let loaders: Loaders

/** The screens use the shell, so the shell cannot import them. The popup's entry point hands them in. */
export function provideScreens(given: Loaders): void {
  loaders = given
}

export async function loadScreen(name: ScreenName): Promise<Component> {
  return (await loaders[name]()).default as Component
}
