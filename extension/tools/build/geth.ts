// Builds geth before a test runner starts, so that no test spends its time limit on it.
import { gethProgram } from '../cli/geth-program.ts'

await gethProgram()
