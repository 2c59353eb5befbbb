// manifest.json holds the keys of both browsers. Each gets only its own, since both warn about keys they do not know.
import template from '../../../manifest.json' with { type: 'json' }
import project from '../../../package.json' with { type: 'json' }

const { key, minimum_chrome_version, browser_specific_settings, ...rest } = template
const { background, cross_origin_embedder_policy, cross_origin_opener_policy, ...common } = rest

export type Manifest = Partial<Omit<typeof template, 'background'>> & { version: string; background?: object }

/** `key` fixes the id of the unpacked extension. Without it the id follows the folder, and a move loses the wallet. */
export const chromeManifest: Manifest = {
  ...common,
  version: project.version,
  background,
  cross_origin_embedder_policy,
  cross_origin_opener_policy,
  minimum_chrome_version,
  key,
}

/** Firefox has no extension service workers: the same script runs in an event page. */
export const firefoxManifest: Manifest = {
  ...common,
  version: project.version,
  background: { scripts: [background.service_worker] },
  browser_specific_settings,
}
