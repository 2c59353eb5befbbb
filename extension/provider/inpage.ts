// Runs in the page's own world, and offers the provider by EIP-6963.
import { createProvider } from './provider.ts'
import { uuid } from './wire.ts'

const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#1f4fd8"/>' +
  '<path d="M6 11 16 5l10 6v5l-10-6-10 6z" fill="#fff"/><path d="M6 21l10-6 10 6v5l-10-6-10 6z" fill="#9fe8d5"/></svg>'

const provider = createProvider()
const icon = `data:image/svg+xml;base64,${btoa(LOGO)}`
const detail = Object.freeze({
  info: Object.freeze({ uuid: uuid(), name: 'Twofold', icon, rdns: 'wallet.twofold' }),
  provider,
})

const announce = (): void => void dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail }))
addEventListener('eip6963:requestProvider', announce)
announce()

// For older sites. Another wallet keeps the name if it came first, and can take it if it comes later.
if (!('ethereum' in window)) Object.assign(window, { ethereum: provider })
