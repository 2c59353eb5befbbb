import type { Address } from 'viem'

/** As many as one request takes. */
const BATCH = 20
/** For as long as a page is open, however far its lists are scrolled. */
const MOST_ASKED = 200

/** Gives the names that it finds, by address in lower case. */
export type NameSource = (addresses: Address[]) => Promise<Record<string, string>>

/** The ENS names of the addresses that a page shows on one chain. Each is asked for once, when it is first shown. */
export class EnsNames {
  #names = $state.raw<Record<string, string>>({})
  #asked: string[] = []
  #answered = 0
  #isReading = false
  #source: NameSource

  constructor(source: NameSource) {
    this.#source = source
  }

  of(address: string): string | undefined {
    const key = address.toLowerCase()
    if (!this.#asked.includes(key) && this.#asked.length < MOST_ASKED) {
      this.#asked.push(key)
      // The other addresses of the same frame go into the same request.
      setTimeout(() => this.#read())
    }
    return this.#names[key]
  }

  async #read(): Promise<void> {
    if (this.#isReading) return
    this.#isReading = true
    while (this.#answered < this.#asked.length) {
      const batch = this.#asked.slice(this.#answered, this.#answered + BATCH) as Address[]
      // A name only helps the eye, so without one the address stands alone.
      const found = await this.#source(batch).catch(() => ({}))
      this.#names = { ...this.#names, ...found }
      this.#answered += batch.length
    }
    this.#isReading = false
  }
}
