export type JsonObject = Record<string, unknown>

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Undefined if the text is not JSON. The parser's own message is dropped, since it quotes text that may be secret. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** What to tell of a file that is of the right kind, but is no longer JSON. `what` is a noun: "backup". */
export function notJson(what: string): string {
  return (
    `The ${what} is damaged: it is cut short, or is not valid JSON. Text around it, curly quotes or wrapped lines ` +
    'from mail or an editor can do that. Use the file as it was first saved.'
  )
}

/** For formats whose writers disagree on the case of field names. Nested objects stay as they are. */
export function withLowerCaseKeys(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key.toLowerCase(), value]))
}
