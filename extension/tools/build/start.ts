// `npm start`: builds what the demo needs, then runs the built command, as someone who installed the package would.
import { pathToFileURL } from 'node:url'
import { inProject } from './paths.ts'
import { build } from './targets.ts'

await build(['extension', 'library'])
process.argv.splice(2, 0, 'start')
await import(pathToFileURL(inProject('dist/lib/cli.js')).href)
