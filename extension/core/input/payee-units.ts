/**
 * What is being paid. `token` is its contract, for lists that name one. `coin` is the network's, by default ETH.
 * `others` are the symbols of further assets that the user has.
 */
export type Asset = { decimals: number; symbol: string; token?: string; coin?: string; others?: string[] }

const UNITS = /^(w?eth|ether|g?wei|usd[ct]?|x?dai|pol|matic|bnb|avax|eurc?|gbp|chf|w?btc|dollars?|euros?|\p{Sc})$/iu
/** In any other case these are ordinary words. */
const TICKERS = /^(LINK|UNI|AAVE|ARB|OP|ENS|GNO|SAFE|SOL)$/

export function isSymbol(text: string, { symbol }: Asset): boolean {
  return text.toLowerCase() === symbol.toLowerCase() || (symbol === 'ETH' && /^ether$/i.test(text))
}

export function isOtherUnit(word: string, asset: Asset): boolean {
  const isUnit = UNITS.test(word) || TICKERS.test(word) || word === asset.coin || !!asset.others?.includes(word)
  return isUnit && !isSymbol(word, asset)
}

export function namesOtherUnit(text: string, asset: Asset): boolean {
  // Punctuation splits words, except in the asset's own symbol: USDC.e does not name USDC.
  const parts = text.split(/[\s,;|()[\]"]+/).filter((part) => !isSymbol(part, asset))
  const words = parts.flatMap((part) => [part, ...(part.match(/\p{L}+|\p{Sc}/gu) ?? [])])
  return words.some((word) => isOtherUnit(word, asset))
}
