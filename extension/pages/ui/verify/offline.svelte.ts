// The static site fetches its WebAssembly ahead of need, so that a file can be checked once the network is gone.
import { loadScheme, schemes, stockModuleName, type SchemeInfo } from '../../../../wasm/index.ts'
import { compileModule } from '../../../../wasm/modules.ts'
import { inExtension } from './wallet.ts'

export const OFFLINE_HINTS = {
  loading: 'Stay online for a moment: this page is still loading its signature schemes.',
  ready: 'You can go offline.',
  failed: 'Some signature schemes could not be loaded. Go online to check a file that uses them.',
}

export const offline = $state<{ state: keyof typeof OFFLINE_HINTS }>({ state: inExtension ? 'ready' : 'loading' })

const isOwn = ({ implementation }: SchemeInfo): boolean => implementation === 'twofold-simd'

/** The chain takes keys of any scheme, so a file can name every one. Those of a default account come first. */
export async function prepareForOffline(): Promise<void> {
  if (offline.state === 'ready') return
  offline.state = 'loading'
  const stock = schemes.filter((scheme) => !isOwn(scheme) && scheme.family !== 'ECDSA')
  const outcomes = await Promise.allSettled([
    ...schemes.filter(isOwn).map(({ name }) => loadScheme(name)),
    // These are not started yet, since each would take megabytes of memory.
    ...stock.map((scheme) => compileModule(stockModuleName(scheme))),
  ])
  offline.state = outcomes.every(({ status }) => status === 'fulfilled') ? 'ready' : 'failed'
}
