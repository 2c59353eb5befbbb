const scripts = (...names: string[]) => `[${names.map((name) => `\\p{scx=${name}}`).join('')}]`

const JOINING = scripts(
  ...['Arab', 'Syrc', 'Nkoo', 'Mong', 'Deva', 'Beng', 'Guru', 'Gujr', 'Orya', 'Taml', 'Telu', 'Knda', 'Mlym', 'Sinh'],
  ...['Mymr', 'Khmr'],
)
const UNSPACED = scripts('Thai', 'Laoo', 'Khmr', 'Mymr')
const PICTURE = String.raw`\p{Extended_Pictographic}[\ufe0e\ufe0f]?\p{Emoji_Modifier}?`

/** Where an invisible character is part of ordinary spelling. */
const ORDINARY = [
  // The only flags made of tag characters: England, Scotland, Wales. Other tags can spell hidden text.
  String.raw`\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}`,
  String.raw`${PICTURE}(?:\u200d${PICTURE})*`,
  String.raw`[\d#*]\ufe0f\u20e3`,
  String.raw`(?=[\p{L}\p{M}])(?!\p{scx=Latn}|\p{DI})${JOINING}[\u200c\u200d]`,
  String.raw`(?!\p{DI})${UNSPACED}\u200b(?=${UNSPACED})`,
  String.raw`\p{sc=Han}[\ufe00-\ufe02\u{e0100}-\u{e01ef}]`,
  String.raw`(?=\p{L})\p{sc=Mong}[\u180b-\u180f]`,
].join('|')
const INVISIBLE = String.raw`(?![\t\n])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufff9-\ufffb]`
const ORDINARY_OR_INVISIBLE = new RegExp(`(${ORDINARY})|(${INVISIBLE})\\2*`, 'gu')

/** Alphabets that can pass for each other. Of Greek, only the letters that do: "μs" and "kΩ" deceive nobody. */
const CONFUSABLE = [
  ...['Latn', 'Cyrl', 'Armn', 'Cher', 'Copt', 'Lisu'].map((name) => new RegExp(`\\p{sc=${name}}`, 'u')),
  /[ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹϜͿαγικνορυχϲϳ]/,
]

const BLANK_LINES_LIMIT = 4
const BLANK_RUN_LIMIT = 80

function mixesScripts(text: string): boolean {
  const words = text.replace(/\p{Default_Ignorable_Code_Point}/gu, '').match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? []
  return words.some((word) => /[^\w]/.test(word) && CONFUSABLE.filter((script) => script.test(word)).length > 1)
}

/**
 * Text from strangers, made safe to read: what would hide, reorder or push away other text is spelled out, as in
 * ⟨U+202E⟩, and `hidden` says so. `mixedScripts` says that one word mixes look-alike alphabets. For display only:
 * sign and store the original, and render the result as text.
 */
export function revealText(text: string): { text: string; hidden: boolean; mixedScripts: boolean } {
  const plain = text.replaceAll('\r\n', '\n')
  const shown = plain
    .replace(ORDINARY_OR_INVISIBLE, (run, ordinary?: string, invisible = '') => {
      if (ordinary) return run
      const code = invisible.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')
      const count = run.length / invisible.length
      return `⟨U+${code}${count > 1 ? ` ×${count}` : ''}⟩`
    })
    .replace(/[\s\u2800]{2,}/g, (blank) => {
      const breaks = blank.split('\n').length - 1
      if (breaks > BLANK_LINES_LIMIT) return `\n⟨${breaks} line breaks⟩\n`
      return blank.length > BLANK_RUN_LIMIT ? ` ⟨${blank.length} spaces⟩ ` : blank
    })
    // Stacked accents draw over the lines around them. No language stacks more than a few.
    .replace(/(\p{M}{8})(\p{M}+)/gu, (_, kept: string, rest: string) => `${kept}⟨${[...rest].length} marks⟩`)
  return { text: shown, hidden: shown !== plain, mixedScripts: mixesScripts(text) }
}
