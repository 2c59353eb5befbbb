import type { Component } from 'svelte'
import { inPopup, openTab } from './page.ts'
import { isScreen, loadScreen, needsTab, type ScreenName, type ScreenProps } from './screens.ts'
import { handOver, keepUnfinished, takeOver, unfinished, type Drafts, type Unfinished } from './unfinished.ts'

type Props<Name> = Name extends keyof ScreenProps ? ScreenProps[Name] : never
type Target<Name> = [name: Name, props?: Props<Name>]

interface Visit {
  id: number
  name: ScreenName
  props: object
  component: Component
  drafts: Drafts
}

let visits = 0

function reactive<Fields extends object>(fields: Fields): Fields {
  const state = $state(fields)
  return state
}

function formOf({ name, drafts }: Visit): Unfinished {
  return { name, drafts: $state.snapshot<object>(drafts) as Drafts }
}

/** A review has no address: a payment is only ever built by its form. */
function addressOf({ name, props }: Pick<Visit, 'name' | 'props'>): string {
  if (name === 'review') return ''
  const pairs = Object.entries(props).flatMap(([key, value]) => (value ? [`${key}=${encodeURIComponent(value)}`] : []))
  return `#${name}${pairs.length ? `?${pairs.join('&')}` : ''}`
}

/** The screens that are open above Home. Only the top one is mounted. */
class Navigation {
  stack = $state.raw<Visit[]>([])
  starting = $state(false)
  top = $derived(this.stack.at(-1))
  #moves = 0

  /** Opens the screen that the address names, or the unfinished one, and follows the browser's Back button. */
  start(): void {
    void (inPopup ? this.#resume() : this.#follow())
    addEventListener('popstate', ({ state }) => {
      if (state === null) void this.#follow()
      else this.set(state === 'home' ? this.stack.slice(0, -1) : this.stack)
    })
  }

  async #resume(): Promise<void> {
    history.replaceState('home', '')
    this.starting = true
    try {
      const form = await unfinished()
      if (!form) return
      await this.open([], form.name, {}, form.drafts)
    } finally {
      this.starting = false
    }
  }

  async #follow(): Promise<void> {
    const [name = '', query] = location.hash.slice(1).split('?')
    history.replaceState('home', '')
    if (!isScreen(name) || name === 'review') return this.set([])
    this.starting = true
    const move = ++this.#moves
    const drafts = await takeOver(name)
    if (move === this.#moves) await this.open([], name, Object.fromEntries(new URLSearchParams(query)), drafts)
    this.starting = false
  }

  async open(below: Visit[], name: ScreenName, props: object = {}, typed: Drafts = {}): Promise<void> {
    if (inPopup && needsTab(name)) return openTab(`popup/index.html${addressOf({ name, props })}`)
    const move = ++this.#moves
    const component = await loadScreen(name)
    const drafts = Object.fromEntries(Object.entries(typed).map(([part, fields]) => [part, reactive(fields)]))
    if (move === this.#moves) this.set([...below, { id: ++visits, name, props, component, drafts }])
  }

  set(stack: Visit[]): void {
    this.#moves++
    this.stack = stack
    if (inPopup) void keepUnfinished(undefined)
    const url = location.pathname + (this.top ? addressOf(this.top) : '')
    // One entry of the browser's history stands for all screens above Home.
    if (this.top && history.state === 'home') history.pushState('above', '', url)
    else history.replaceState(history.state, '', url)
  }
}

export const navigation = new Navigation()

export function go<Name extends ScreenName>(...[name, props]: Target<Name>): Promise<void> {
  return navigation.open(navigation.stack, name, props)
}

/** Closes the screens above the nearest of `keep`, or all of them, and opens this one there. */
export function goAfter<Name extends ScreenName>(keep: ScreenName[], ...[name, props]: Target<Name>): Promise<void> {
  const below = navigation.stack.slice(0, -1)
  return navigation.open(below.slice(0, below.findLastIndex((visit) => keep.includes(visit.name)) + 1), name, props)
}

export const back = (): void => navigation.set(navigation.stack.slice(0, -1))

export const home = (): void => navigation.set([])

/** Moves the top screen from the toolbar's popup to a tab, with its drafts. */
export async function continueInTab(): Promise<void> {
  const visit = navigation.top!
  await handOver(formOf(visit))
  await openTab(`popup/index.html${addressOf(visit)}`)
}

/**
 * State that lasts while the screen is on the stack, so that coming back keeps what was typed. Not for secrets. A
 * component with a draft beside its screen's own names its `part`.
 */
export function draft<Fields extends object>(initial: Fields, part = 'screen'): Fields {
  const visit = navigation.top
  if (!visit) return reactive(initial)
  const fields = (visit.drafts[part] ??= reactive(initial)) as Fields
  if (inPopup) $effect(() => void keepUnfinished(formOf(visit)))
  return fields
}
