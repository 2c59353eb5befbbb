import { buildWasm } from './index.ts'

await buildWasm().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
