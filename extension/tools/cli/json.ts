/** Integers become decimal strings, which no reader rounds. Escapes keep a stranger's text from steering a terminal. */
export function plainJson(value: unknown): string {
  const json = JSON.stringify(value, (_key, item: unknown) => (typeof item === 'bigint' ? `${item}` : item), 2)
  return json.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}
