// What the test pages share: a button for each action, a field for its arguments, and an output for its result.

export function mountActions(actions: Record<string, (args) => unknown>) {
  const input = Object.assign(document.createElement('textarea'), { ariaLabel: 'Arguments', value: 'null' })
  const output = document.createElement('output')
  const buttons = Object.entries(actions).map(([name, action]) => {
    async function onclick() {
      output.textContent = ''
      try {
        const result = await action(JSON.parse(input.value))
        output.textContent = JSON.stringify({ result }, (_key, it) => (typeof it === 'bigint' ? `${it}` : it))
      } catch (error) {
        output.textContent = JSON.stringify({ error: `${error.name} ${error.code}: ${error.message}` })
      }
    }
    return Object.assign(document.createElement('button'), { textContent: name, onclick })
  })
  document.body.append(input, ...buttons, output)
}
