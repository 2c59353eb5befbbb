import type { NamedPayee, NameLookup } from '../../../background/api/views.ts'
import { consentFor, ensHomeOf } from '../../../core/chain/ens/homes.ts'
import { parsePayee } from '../../../core/input/address.ts'
import { attempt, InputError } from '../../../core/input/errors.ts'
import { findName } from '../../../core/input/name.ts'
import { ask } from '../../ui/background.ts'
import { errorText } from '../../ui/format.ts'
import { draft } from '../shell/navigation.svelte.ts'
import { wallet } from '../shell/wallet.svelte.ts'
import { forgetEnsNames } from './ens.ts'
import { requireThisNetwork } from './recipient.ts'

const PAUSE_MS = 400
/** Stands for a name's address while only the rest of the field is read. */
const ANY_ADDRESS = '0x0000000000000000000000000000000000000001'

type Answer = NameLookup | { kind: 'failed'; problem: string }

/** Looks up the ENS name in a field, once the typing has paused. A screen makes one as it starts. */
export class PayeeName {
  #typed: () => string = () => ''
  #answered = $state.raw<{ name: string; answer: Answer }>()
  /** An agreement to ask a host holds for one name, on this screen. */
  #agreed = draft<NamedPayee>({ name: '', hosts: [] }, 'name')
  #found = $derived(findName(this.#typed()))

  name = $derived(this.#found?.name)
  /** Undefined without a name, and while it is looked up. */
  answer = $derived(this.#answered?.name === this.name ? this.#answered?.answer : undefined)
  /** The field, for reading what a link asks for and on which chain. Its address must not be used. */
  outline = $derived(this.#found?.withAddress(ANY_ADDRESS) ?? this.#typed())
  #chainId = $derived.by(() => {
    const parsed = attempt(() => parsePayee(this.outline))
    return parsed instanceof InputError ? null : parsed.chainId
  })
  /** Whether there is a name to look up now. "alice.et" is only on its way to being one. */
  isDue = $derived(
    !!this.name && !/\.et$/i.test(this.name) && (this.#chainId ?? wallet.network.chainId) === wallet.network.chainId,
  )

  constructor(typed: () => string) {
    this.#typed = typed
    $effect(() => {
      if (!this.name || !this.isDue || this.answer) return
      const timer = setTimeout(() => this.lookUp(), PAUSE_MS)
      return () => clearTimeout(timer)
    })
  }

  get #hosts(): string[] {
    return this.#agreed.name === this.name ? [...this.#agreed.hosts] : []
  }

  async lookUp(): Promise<void> {
    const { name } = this
    if (!name) return
    const answer = await ask('ens.lookUp', { name, hosts: this.#hosts }).catch((error: unknown): Answer => ({
      kind: 'failed',
      problem: errorText(error),
    }))
    if (name === this.name) this.#answered = { name, answer }
  }

  /** Agrees to what the answer asks for, and looks again. */
  async agree(): Promise<void> {
    const { name, answer } = this
    if (answer?.kind === 'needs-hosts') Object.assign(this.#agreed, { name, hosts: [...this.#hosts, ...answer.hosts] })
    if (answer?.kind === 'needs-node') {
      await ask('lookups.set', { [consentFor(ensHomeOf(wallet.network.chainId))]: true })
      forgetEnsNames()
    }
    await this.lookUp()
  }

  /** Call it before `read`, since the user may not have waited for the lookup. */
  async settle(): Promise<void> {
    const isHere = (this.#chainId ?? wallet.network.chainId) === wallet.network.chainId
    if (isHere && (!this.answer || this.answer.kind === 'failed')) await this.lookUp()
  }

  /** The field with the name's address in its place. It throws while there is none. */
  read(): { text: string; ens?: NamedPayee } {
    const { answer } = this
    if (!this.#found) return { text: this.#typed() }
    requireThisNetwork(this.#chainId, 'This name')
    if (answer?.kind === 'found') {
      return { text: this.#found.withAddress(answer.address), ens: { name: answer.name, hosts: this.#hosts } }
    }
    throw new InputError(
      answer?.kind === 'failed' ? answer.problem : 'Look the name up first, or paste the 0x address.',
    )
  }
}
