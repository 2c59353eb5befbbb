import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'

/** One line from standard input; empty if there is none. With `secret`, a terminal does not show what is typed. */
export function prompt(question: string, { secret = false }: { secret?: boolean } = {}): Promise<string> {
  const terminal = process.stdin.isTTY === true
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr
  const lines = createInterface({ input: process.stdin, output, terminal, prompt: question, historySize: 0 })
  if (secret && terminal) process.stderr.write(question)
  return new Promise<string>((resolve) => {
    lines.once('close', () => resolve(''))
    // Unlike question(), this also takes a last line that has no line break.
    lines.once('line', resolve)
    lines.prompt()
  }).finally(() => {
    lines.close()
    if (secret && terminal) process.stderr.write('\n')
  })
}
