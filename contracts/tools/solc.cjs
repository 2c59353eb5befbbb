#!/usr/bin/env node
// Stands in for the solc binary: answers `--version`, and standard JSON on stdin, with npm's `solc`.
const { readFileSync } = process.getBuiltinModule('node:fs')

async function main() {
  if (process.argv.includes('--version')) {
    // Read from package.json, since loading the compiler takes a second.
    const { version } = JSON.parse(readFileSync(require.resolve('solc/package.json'), 'utf8'))
    return `solc, the solidity compiler commandline interface\nVersion: ${version}+commit.00000000.Emscripten.clang\n`
  }
  const { default: solc } = await import('solc')
  // forge leaves it to the compiler to read some imports from outside contracts/.
  return solc.compile(readFileSync(0, 'utf8'), { import: (path) => ({ contents: readFileSync(path, 'utf8') }) })
}

main().then((output) => process.stdout.write(output))
