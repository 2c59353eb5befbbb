import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const contractsDir: string = fileURLToPath(new URL('..', import.meta.url))

/** The path of a Foundry binary. It is taken from the platform package, because install scripts may not have run. */
export function foundryBinary(tool: 'forge' | 'anvil'): string {
  const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
  try {
    const manifest = createRequire(import.meta.url).resolve(`@foundry-rs/${tool}-${platform}/package.json`)
    return join(dirname(manifest), 'bin', process.platform === 'win32' ? `${tool}.exe` : tool)
  } catch (cause) {
    throw new Error(`Foundry's ${tool} is not installed for ${platform}. Run "npm install".`, { cause })
  }
}

/** Runs forge in contracts/ with its output shown, and returns its exit code. */
export function forge(args: readonly string[]): number {
  return spawnSync(foundryBinary('forge'), args, { cwd: contractsDir, stdio: 'inherit' }).status ?? 1
}
