// dev.ts appends this to the background of its own build, with that build's id. No other build holds it.
/* global BUILD */
const { runtime, storage, tabs } = globalThis.chrome

// A reload closes the extension's tabs, so they are noted before it and opened again after it.
storage.local.get('dev.tabs').then(async ({ 'dev.tabs': urls = [] }) => {
  await storage.local.remove('dev.tabs')
  for (const url of urls) await tabs.create({ url })
})

setInterval(async () => {
  // This call also keeps the background from being put to sleep.
  const pages = await runtime.getContexts({ contextTypes: ['TAB'] })
  const latest = await (await fetch(runtime.getURL('dev-build.txt'))).text()
  if (!latest || latest === BUILD) return
  const urls = pages.map(({ documentUrl }) => documentUrl).filter((url) => !url.includes('/approval/'))
  await storage.local.set({ 'dev.tabs': urls })
  runtime.reload()
}, 1000)
