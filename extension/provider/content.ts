// Carries a page's requests to the background. It parses none of them, and is silent until the page asks.
import browser from 'webextension-polyfill'
import { ANSWER_EVENT, CHANGED, CODES, MAX_IN_FLIGHT, MAX_REQUEST_LENGTH, PORT_NAME, REQUEST_EVENT } from './wire.ts'
import { receive, send, uuid, type Outcome, type PortReply, type PortRequest } from './wire.ts'

/** The pauses before a request is sent again, when workers die one after the other without a word. */
const RETRY_MS = [0, 100, 500, 1500, 3000]

const failure = (code: number, message: string): string =>
  JSON.stringify({ error: { code, message } } satisfies Outcome)
const GONE = failure(CODES.disconnected, 'Twofold was interrupted. Look at its activity before you try again.')

/** How to end each request in flight. */
const inFlight = new Set<(answer: string) => void>()
let watching = false

function forward(number: number, text: string): void {
  const request: PortRequest = { id: uuid(), text, gesture: navigator.userActivation?.isActive ?? false }
  let port: browser.Runtime.Port | undefined
  let retries = 0

  function finish(answer: string): void {
    if (!inFlight.delete(finish)) return
    send(ANSWER_EVENT, number, answer)
    port?.disconnect()
  }

  function connect(): void {
    if (!inFlight.has(finish)) return
    try {
      port = browser.runtime.connect({ name: PORT_NAME })
    } catch {
      return finish(GONE) // The extension was reloaded or removed.
    }
    port.onMessage.addListener((message) => {
      const reply = message as PortReply
      if ('answer' in reply) finish(reply.answer)
      else retries = 0
    })
    port.onDisconnect.addListener(() => {
      void browser.runtime.lastError // Unread, it would be logged in the page's console.
      port = undefined
      if (retries < RETRY_MS.length) setTimeout(connect, RETRY_MS[retries++])
      else finish(GONE)
    })
    port.postMessage(request)
    request.again = true
  }

  inFlight.add(finish)
  connect()
}

const readState = (): void => forward(0, '{"method":"eth_accounts"}')

function watch(): void {
  watching = true
  browser.runtime.onMessage.addListener((message: unknown) => void (message === CHANGED && readState()))
  // The browser closes the ports of a page that it keeps for the Back button, and does not tell the page.
  addEventListener('pagehide', (event) => event.isTrusted && inFlight.forEach((finish) => finish(GONE)))
  addEventListener('pageshow', (event) => event.isTrusted && event.persisted && readState())
  readState()
}

receive(REQUEST_EVENT, (number, text) => {
  const refuse = (message: string): void => send(ANSWER_EVENT, number, failure(CODES.limit, message))
  if (text.length > MAX_REQUEST_LENGTH) return refuse(`A request can have at most ${MAX_REQUEST_LENGTH} characters.`)
  if (inFlight.size >= MAX_IN_FLIGHT) return refuse(`At most ${MAX_IN_FLIGHT} requests can be under way at once.`)
  if (!watching) watch()
  forward(number, text)
})
