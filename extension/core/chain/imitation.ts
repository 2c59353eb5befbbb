import type { Token } from './tokens.ts'

// Whether a token dresses up as another. It only adds a warning: a token is known by its address alone.

/** Cyrillic, Greek, Armenian and other signs that are drawn like the Latin capital that they are listed under. */
const LOOKALIKES = {
  A: 'АΑ',
  B: 'ВΒ8',
  C: 'СϹ',
  D: 'ᎠԀ',
  E: 'ЕΕ',
  H: 'НΗ',
  I: 'ІΙL1',
  K: 'КΚ',
  N: 'Ν',
  O: 'ОΟ0',
  P: 'РΡ',
  S: 'ЅՏᏚ5',
  T: 'ТΤ₮',
  U: 'Ս∪',
  W: 'Ԝ',
}
const LATIN = new Map(Object.entries(LOOKALIKES).flatMap(([latin, signs]) => [...signs].map((sign) => [sign, latin])))

/** What is left of a name to the eye, with no accents, spaces, punctuation or invisible characters. */
function outline(text: string): string {
  const signs = [...text.normalize('NFKD').toUpperCase()].map((sign) => LATIN.get(sign) ?? sign)
  return signs.join('').replace(/[^\p{L}\p{N}]/gu, '')
}

/** The symbol of the coin or of the known token that `token` could be taken for. Null for a known token itself. */
export function imitated(token: Token, known: readonly Token[], coin: string): string | null {
  if (known.some(({ address }) => address === token.address)) return null
  const own = [token.symbol, token.name].map(outline).filter(Boolean)
  const isLike = ({ symbol, name }: Pick<Token, 'symbol' | 'name'>): boolean =>
    own.includes(outline(symbol)) || own.includes(outline(name))
  return [{ symbol: coin, name: coin }, ...known].find(isLike)?.symbol ?? null
}
