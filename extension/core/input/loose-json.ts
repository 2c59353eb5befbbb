/** Keystores and envelopes have a few dozen values. The bound keeps a huge or deep structure from being built. */
const MAX_VALUES = 1000

export type JsonObject = Record<string, unknown>

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function lowerCaseKeys(_key: string, value: unknown): unknown {
  if (!isJsonObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key.toLowerCase(), inner]))
}

/**
 * The JSON object in a text that went through mail or a notes app, with its keys in lower case; null if there is
 * none. Only for formats in which no space matters: all are removed, to undo wrapped lines.
 */
export function parseLooseJson(text: string): JsonObject | null {
  if (text.split(/[{[,]/, MAX_VALUES + 1).length > MAX_VALUES) return null
  const json = text
    .slice(text.indexOf('{'), text.lastIndexOf('}') + 1)
    .replace(/[\s\u200b]+/g, '')
    .replace(/[“”„]/g, '"')
    .replace(/,(?=[}\]])/g, '')
  // The second reading is for an object that was saved as a JSON string.
  for (const reading of [() => json, () => JSON.parse(`"${json}"`) as string]) {
    try {
      const value: unknown = JSON.parse(reading(), lowerCaseKeys)
      if (isJsonObject(value)) return value
    } catch {
      continue
    }
  }
  return null
}
