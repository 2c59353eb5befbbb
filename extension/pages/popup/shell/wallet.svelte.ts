import browser from 'webextension-polyfill'
import { GLANCE_FORMAT, GLANCE_KEY, type StoredGlance } from '../../../background/api/glance.ts'
import type { AccountView, EntryView, Glance, Network, Overview, WalletState } from '../../../background/api/views.ts'
import { fromJson, toJson } from '../../../core/base/json.ts'
import { ask } from '../../ui/background.ts'
import { errorText } from '../../ui/format.ts'

export type Stage = 'empty' | 'locked' | 'damaged' | 'no-network' | 'ready'

const TICK = 1000
const INTERVALS = { state: 2000, entries: 4000, overview: 8000 }

export const isUnderWay = ({ state }: EntryView): boolean => state === 'queued' || state === 'pending'

/** One answer of the background that is asked for again and again. An answer never replaces a later one. */
class Feed<Value> {
  value = $state.raw<Value | null>(null)
  /** Why the last try failed. `value` is then the last one that was read. */
  problem = $state('')
  #asked = 0
  #answered = 0
  #askedAt = -Infinity

  /** The time since the last question. */
  get age(): number {
    return performance.now() - this.#askedAt
  }

  isDue(interval: number): boolean {
    return this.#answered === this.#asked && this.age >= interval
  }

  /** Forgets the value, and drops the answers that are on their way. */
  reset(): void {
    this.#answered = this.#asked
    this.value = null
    this.problem = ''
  }

  async read(question: () => Promise<Value>): Promise<void> {
    const turn = ++this.#asked
    this.#askedAt = performance.now()
    const outcome = await question().then(
      (value) => ({ value, problem: '' }),
      (error: unknown) => ({ value: this.value, problem: errorText(error) }),
    )
    if (turn <= this.#answered) return
    this.#answered = turn
    this.problem = outcome.problem
    if (toJson(outcome.value) !== toJson(this.value)) this.value = outcome.value
  }
}

/** What the background last said about the wallet and its selected account. */
class Wallet {
  #state = new Feed<WalletState>()
  #overview = new Feed<Overview>()
  #entries = new Feed<EntryView[]>()
  #shown = ''
  now = $state(Date.now())

  stage: Stage | null = $derived.by(() => {
    const state = this.#state.value
    if (state?.status !== 'unlocked') return state?.status ?? null
    return state.network ? 'ready' : 'no-network'
  })

  /** Changes with the account and the network. */
  scope = $derived(this.stage === 'ready' ? `${this.account.id}/${this.network.chainId}` : '')

  /** The symbol of the chosen network's own coin. */
  coin = $derived(this.#state.value?.network?.coin ?? 'ETH')

  unreachable = $derived(this.#state.problem)
  overview = $derived(this.#overview.value)
  /** Why the overview is not fresh. */
  staleBecause = $derived(this.#overview.problem)
  entries = $derived(this.#entries.value)
  entriesProblem = $derived(this.#entries.problem)

  /** For screens, which show only once there is a state. */
  get state(): WalletState {
    return this.#state.value!
  }

  /** For screens at the stage `ready`, as is `network`. */
  get account(): AccountView {
    return this.state.accounts.find(({ id }) => id === this.state.selectedId) ?? this.state.accounts[0]!
  }

  get network(): Network {
    return this.state.network!
  }

  /** Reads the state again, as after every change. It does not wait for a node. */
  async refresh(): Promise<void> {
    await this.#state.read(() => ask('wallet.state'))
    await this.#showAccount(() => ask('accounts.lastOverview', { accountId: this.account.id }).catch(() => null))
  }

  /** Shows what the background said last, until it answers. */
  async #glance(): Promise<void> {
    const stored = (await browser.storage.session.get(GLANCE_KEY))[GLANCE_KEY] as StoredGlance | undefined
    if (!stored || stored.deadline <= Date.now() || this.#state.value || this.unreachable) return
    const { format, state, overview } = fromJson<Glance & { format?: number }>(stored.json)
    if (format !== GLANCE_FORMAT) return
    this.#state.value = state
    await this.#showAccount(async () => overview)
  }

  /** Starts the account's feeds anew, if the state names another account or network than they are about. */
  async #showAccount(lastOverview: () => Promise<Overview | null>): Promise<void> {
    const shown = this.scope && `${this.scope}/${this.account.address}`
    if (shown === this.#shown) return
    this.#shown = shown
    this.#overview.reset()
    this.#entries.reset()
    if (!shown || !this.account.address) return
    // The stored balance comes first: a worker that has just started is slow to do two things at once.
    const overview = await lastOverview()
    if (shown !== this.#shown) return
    this.#overview.value ??= overview
    void this.refreshEntries()
    void this.refreshOverview()
  }

  async refreshOverview(): Promise<void> {
    if (!this.scope || !this.account.address) return
    await this.#overview.read(() => ask('accounts.overview', { accountId: this.account.id }))
  }

  async refreshEntries(): Promise<void> {
    if (!this.scope || !this.account.address) return
    const settled = (): string | undefined => this.entries?.flatMap((row) => (isUnderWay(row) ? [] : row.state)).join()
    const before = settled()
    await this.#entries.read(() => ask('outbox.list', { accountId: this.account.id }))
    if (before === undefined || before === settled()) return
    void this.refreshOverview()
    void this.refresh()
  }

  /** Keeps everything fresh while the page can be seen. None of this counts as activity for the auto-lock. */
  watch(): void {
    const tick = (): void => {
      this.now = Date.now()
      // The state is read even unseen, so that a lock takes secrets off the page. It is read even while an answer
      // is awaited: Chromium can lose a message that is sent as it installs the service worker.
      if (this.#state.age >= INTERVALS.state) void this.refresh()
      if (document.hidden) return
      if (this.#entries.isDue(this.entries?.some(isUnderWay) ? 0 : INTERVALS.entries)) void this.refreshEntries()
      if (this.#overview.isDue(INTERVALS.overview)) void this.refreshOverview()
    }
    void this.#glance()
    tick()
    setInterval(tick, TICK)
    document.addEventListener('visibilitychange', tick)
  }
}

export const wallet = new Wallet()
