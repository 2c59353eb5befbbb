import { detectTimer } from '../measure/timer.ts'
import type { Environment } from '../run-file.ts'

type Hints = {
  fullVersionList?: { brand: string; version: string }[]
  platform?: string
  architecture?: string
  bitness?: string
}
type ChromiumNavigator = Navigator & {
  deviceMemory?: number
  userAgentData?: { getHighEntropyValues(names: string[]): Promise<Hints> }
}

function browserName({ fullVersionList = [] }: Hints, userAgent: string): string {
  // The list holds a made-up "Not A Brand", and Chromium beside any browser that is built on it.
  const brands = fullVersionList.filter(({ brand, version }) => version && !/not.a.brand/i.test(brand))
  const named = brands.find(({ brand }) => brand !== 'Chromium') ?? brands[0]
  if (named) return `${named.brand} ${named.version}`
  const [, name = 'Unknown browser', version = ''] = /(Firefox|Chrome|Version)\/([\d.]+)/.exec(userAgent) ?? []
  return `${name === 'Version' ? 'Safari' : name} ${version}`.trim()
}

/** What this browser tells about itself and its machine. Nothing is sent anywhere. */
export async function describeEnvironment(): Promise<Environment> {
  const { userAgent, userAgentData, deviceMemory, hardwareConcurrency, platform } = navigator as ChromiumNavigator
  const asked = userAgentData?.getHighEntropyValues(['fullVersionList', 'architecture', 'bitness'])
  const hints: Hints = (await asked?.catch(() => undefined)) ?? {}
  return {
    browser: browserName(hints, userAgent),
    platform: hints.architecture ? `${hints.platform} ${hints.architecture}-${hints.bitness}` : platform || 'Unknown',
    userAgent: userAgent.slice(0, 500),
    cores: hardwareConcurrency || undefined,
    memoryGiB: deviceMemory,
    crossOriginIsolated,
    timerTickMs: Number(detectTimer().tickMs.toPrecision(2)),
  }
}

/** For example `Chromium 156.0.1.2, Linux x86-64, 8 cores`. */
export function environmentLine({ machine, browser, platform, cores }: Environment): string {
  return [machine, browser, platform, cores && `${cores} ${cores === 1 ? 'core' : 'cores'}`].filter(Boolean).join(', ')
}
