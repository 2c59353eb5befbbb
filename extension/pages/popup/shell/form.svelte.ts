import { errorText } from '../../ui/format.ts'
import { Task } from '../../ui/task.svelte.ts'

/** A screen's main action, with an error for each of its fields. */
export class Form extends Task {
  errors = $state<Record<string, string>>({})

  /** The attributes that tie a field to its error. */
  field(name: string): { name: string; error?: string } {
    return { name, error: this.errors[name] }
  }

  /** Runs every field's parser. If any throws, the fields show why and the running action ends here. */
  read<Parsers extends Record<string, () => unknown>>(
    parsers: Parsers,
  ): { [K in keyof Parsers]: ReturnType<Parsers[K]> } {
    const values: Record<string, unknown> = {}
    this.errors = {}
    for (const [name, parse] of Object.entries(parsers)) {
      try {
        values[name] = parse()
      } catch (error) {
        this.errors[name] = errorText(error)
      }
    }
    // It has no message, since the fields have said it all.
    if (Object.keys(this.errors).length > 0) throw new Error()
    return values as { [K in keyof Parsers]: ReturnType<Parsers[K]> }
  }
}
