import type { SheetText } from '../../../background/api/views.ts'
import { InputError } from '../../../core/input/errors.ts'
import { parsePhrase } from '../../../core/input/phrase.ts'
import { parseSheetCode } from '../../../core/input/sheet-code.ts'
import { required } from '../parts/fields.ts'
import type { Form } from '../shell/form.svelte.ts'

export const noSheet = (): SheetText => ({ phrase: '', code: '' })

/** Reads the two fields of <SheetFields>. With `shown`, they must be that very sheet. */
export function readTyped(form: Form, typed: SheetText, shown?: SheetText): SheetText {
  return form.read({
    phrase() {
      const phrase = parsePhrase(required(typed.phrase.trim(), "Enter the sheet's words."))
      if (!shown || phrase === shown.phrase) return phrase
      throw new InputError('These are other words than those of the new sheet. Go back and compare.')
    },
    code() {
      const code = parseSheetCode(typed.code)
      if (!shown || code === parseSheetCode(shown.code)) return typed.code
      throw new InputError('This is the code of another sheet. Go back and compare.')
    },
  })
}
