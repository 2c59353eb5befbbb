import { revealText } from '../../core/input/text.ts'

/** `revealText` of the first `limit` characters. An ellipsis says that there were more. */
export function revealStart(text: string, limit = Infinity): ReturnType<typeof revealText> {
  if (text.length <= limit) return revealText(text)
  const kept = [...text.slice(0, 2 * limit)].slice(0, limit).join('')
  return revealText(kept === text ? text : `${kept}…`)
}

/** A stranger's text as one string, for places that take no markup, such as an option of a list. */
export function visibleText(text: string, limit = 64): string {
  const revealed = revealStart(text, limit)
  return revealed.mixedScripts ? `${revealed.text} (mixed alphabets)` : revealed.text
}
