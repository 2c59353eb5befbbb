import { join } from 'node:path'
import { foundryPackage, installedFoundry } from '../../../contracts/tools/foundry.ts'
import project from '../../../package.json' with { type: 'json' }
import { fetchPackage, packageFolder } from '../../../wasm/build/npm-package.ts'
import { TwofoldError } from '../../core/base/errors.ts'

const VERSION = project.devDependencies['@foundry-rs/anvil']

/** The path of the pinned Anvil. The package does not depend on it, so the first call on a machine may fetch it. */
export async function anvilProgram(): Promise<string> {
  const installed = installedFoundry('anvil')
  if (installed?.version === VERSION) return installed.program
  const { name, program } = foundryPackage('anvil')
  const anvil = { name, version: VERSION }
  try {
    const announce = () => console.log(`Fetching Anvil ${VERSION} with npm into ${packageFolder(anvil)} (once)`)
    return join(await fetchPackage(anvil, announce), program)
  } catch (cause) {
    const cure = `Try again, or install it beside Twofold: npm install --save-dev @foundry-rs/anvil@${VERSION}`
    throw new TwofoldError(`${(cause as Error).message.trim()}\nAnvil could not be fetched. ${cure}`, { cause })
  }
}
