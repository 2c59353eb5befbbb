// Text from strangers, prepared for showing. Only the picture changes: what is signed stays as it came.

export interface TextPart {
  text: string
  /** `hidden` names characters that show nothing or move other text. `foreign` is a letter from another alphabet. */
  kind: 'plain' | 'hidden' | 'foreign'
}

// Joiners and selectors inside an emoji are part of its picture, so a whole emoji is matched first.
const EMOJI = String.raw`\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?`
const HIDDEN = String.raw`[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2000-\u200A\u2800]`
const TOKENS = new RegExp(
  String.raw`(?<emoji>${EMOJI}(?:\u200D${EMOJI})*)|(?<hidden>${HIDDEN})\k<hidden>*|(?<word>(?:(?!${HIDDEN})[\p{L}\p{M}])+)|[^]`,
  'gu',
)
const LATIN = /\p{Script=Latin}/u
// The alphabets that have letters which pass for Latin ones. Japanese beside Latin is ordinary writing.
const LOOKALIKES = [/\p{Script=Cyrillic}/u, /\p{Script=Greek}/u, /\p{Script=Armenian}/u, /\p{Script=Cherokee}/u]

function nameOf(character: string): string {
  if (character === '\n') return '↵'
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`
}

/** Cuts `text` after `limit` characters, and splits it into what is shown as it is and what is pointed out. */
export function inspectText(text: string, limit = Infinity): TextPart[] {
  const parts: TextPart[] = []
  const add = (text: string, kind: TextPart['kind']): void => {
    const last = parts.at(-1)
    if (kind !== 'hidden' && last?.kind === kind) last.text += text
    else parts.push({ text, kind })
  }
  const kept = text.length > limit ? [...text.slice(0, 2 * limit)].slice(0, limit).join('') : text
  for (const { 0: token, groups } of kept.matchAll(TOKENS)) {
    if (groups?.hidden) {
      const count = token.length / groups.hidden.length
      add(nameOf(groups.hidden) + (count > 1 ? ` ×${count}` : ''), 'hidden')
    } else if (groups?.word && [LATIN, ...LOOKALIKES].filter((script) => script.test(token)).length > 1) {
      for (const letter of token) add(letter, LOOKALIKES.some((script) => script.test(letter)) ? 'foreign' : 'plain')
    } else add(token, 'plain')
  }
  if (kept !== text) add('…', 'plain')
  return parts
}

/** The same as one string, for places that take no markup, such as an option of a list. */
export function visibleText(text: string, limit = 64): string {
  const parts = inspectText(text, limit)
  const shown = parts.map(({ text, kind }) => (kind === 'hidden' ? `[${text}]` : text)).join('')
  return parts.some(({ kind }) => kind === 'foreign') ? `${shown} (mixed alphabets)` : shown
}
