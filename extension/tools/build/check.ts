// `npm run check`: the types of the source, Svelte included. The source imports the compiled contracts' ABI, and liboqs-js.
import { spawnSync } from 'node:child_process'
import { buildContracts } from '../../../contracts/tools/build.ts'
import { provideLiboqsJs } from '../../../wasm/build/liboqs-js.ts'
import { inProject } from './paths.ts'

buildContracts()
await provideLiboqsJs()
const args = ['node_modules/svelte-check/bin/svelte-check', '--tsconfig', 'tsconfig.json', '--fail-on-warnings']
process.exitCode = spawnSync(process.execPath, args, { cwd: inProject(), stdio: 'inherit' }).status ?? 1
