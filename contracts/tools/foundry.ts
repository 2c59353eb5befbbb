import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const contractsDir: string = fileURLToPath(new URL('..', import.meta.url))

type Tool = 'forge' | 'anvil'

/** The npm package with a tool's binary for this platform, and the binary's path in it. */
export function foundryPackage(tool: Tool): { name: string; program: string } {
  return {
    name: `@foundry-rs/${tool}-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`,
    program: join('bin', process.platform === 'win32' ? `${tool}.exe` : tool),
  }
}

/** The binary is taken from the platform package, because install scripts may not have run. */
export function installedFoundry(tool: Tool): { program: string; version: string } | undefined {
  const { name, program } = foundryPackage(tool)
  const require = createRequire(import.meta.url)
  try {
    const manifest = require.resolve(`${name}/package.json`)
    return { program: join(dirname(manifest), program), version: require(manifest).version }
  } catch {
    return undefined
  }
}

export function foundryBinary(tool: Tool): string {
  const installed = installedFoundry(tool)
  if (!installed) throw new Error(`${foundryPackage(tool).name} is not installed. Run "npm install".`)
  return installed.program
}

/** Runs forge in contracts/ with its output shown, and returns its exit code. */
export function forge(args: readonly string[], profile?: string): number {
  const env = profile ? { ...process.env, FOUNDRY_PROFILE: profile } : process.env
  return spawnSync(foundryBinary('forge'), args, { cwd: contractsDir, env, stdio: 'inherit' }).status ?? 1
}
