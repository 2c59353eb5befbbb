// `npm run forge -- <arguments>`
import { forge } from './foundry.ts'

process.exitCode = forge(process.argv.slice(2))
