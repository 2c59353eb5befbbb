import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { cachePath, findProgram, run } from '../../../wasm/build/system.ts'
import { TwofoldError } from '../../core/base/errors.ts'

const VERSION = 'v1.17.11'
/** What that version's go.mod asks for. .ci/find-go holds the same number. */
const GO_VERSION = '1.25'

const folder = () => cachePath(`geth-${VERSION}`)
const program = () => join(folder(), 'geth')

/** Why geth cannot be had on this machine, or null if it is built already or Go is there to build it. */
export function gethObstacle(): string | null {
  if (existsSync(program()) || findProgram('go')) return null
  return `geth is built from source, which needs Go ${GO_VERSION} or later on PATH. Get it from https://go.dev/dl/.`
}

/** The path of the pinned geth. The first call on a machine builds it from its Go module. */
export async function gethProgram(): Promise<string> {
  if (existsSync(program())) return program()
  const obstacle = gethObstacle()
  if (obstacle) throw new TwofoldError(obstacle)
  console.log(`Building geth ${VERSION} into ${folder()} (once; it takes a few minutes)`)
  mkdirSync(folder(), { recursive: true })
  // Built aside and then moved, so that an interrupted build leaves no half-written program in the cache.
  const aside = mkdtempSync(join(folder(), 'building-'))
  try {
    const env = { GOBIN: aside, CGO_ENABLED: '0' }
    await run('go', ['install', `github.com/ethereum/go-ethereum/cmd/geth@${VERSION}`], { env })
    renameSync(join(aside, 'geth'), program())
  } catch (cause) {
    const needs = `Building geth needs Go ${GO_VERSION} or later, and a connection to the Go module proxy.`
    throw new TwofoldError(`${(cause as Error).message.trim()}\n${needs}`, { cause })
  } finally {
    rmSync(aside, { recursive: true, force: true })
  }
  return program()
}
