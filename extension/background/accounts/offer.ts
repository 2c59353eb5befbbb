import { TwofoldError } from '../../core/base/errors.ts'
import { contractVersion, versionsFor } from '../../core/protocol/versions.ts'
import type { Network, Notice } from './views.ts'

// Which contract versions the wallet uses on a network. The rule itself is `versionsFor`.

/** What a new account gets there. */
export function newestVersionOn({ rpcUrl }: Network): number {
  return versionsFor(rpcUrl).at(-1)!
}

/** With no network chosen, nothing speaks against any version. */
export function isOffered(version: number, network: Network | null): boolean {
  return !network || versionsFor(network.rpcUrl).includes(version)
}

export function notOffered({ name }: Network): Notice {
  return {
    code: 'contracts-impossible',
    text: `This account is not for use on ${name}. Its contracts are not final yet, so it works only on a chain on this computer. Do not receive here: add an account for this network.`,
  }
}

export function assertOffered(version: number | undefined, network: Network | null): void {
  if (isOffered(contractVersion(version).version, network)) return
  throw new TwofoldError(
    `Version ${version} of the account is not final yet, so it can be made only on a chain on this computer.`,
  )
}
