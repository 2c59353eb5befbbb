import { expect } from 'vitest'
import { fundedWallet } from '../../../tools/testing/wallet.ts'
import { serve } from '../serve.ts'

export const ORIGIN = 'https://shop.example'

/** A page as the background sees it, and the user who decides on its requests. */
export function siteOf(user, { origin = ORIGIN, tabId = 1, gesture = true } = {}) {
  /** `waiting()` resolves once the request waits for the user, and rejects if it is refused at once. */
  function start(method: string, ...params) {
    const id = crypto.randomUUID()
    const line = new AbortController()
    const stored = resolvers()
    const text = JSON.stringify({ method, params })
    const caller = { origin, embedder: null, tabId }
    const result = serve(user.wallet, caller, { id, text, gesture }, { signal: line.signal, waiting: stored.resolve })
      .finally(() => line.abort())
      .then((answer) => {
        if ('error' in answer) throw Object.assign(new Error(answer.error.message), answer.error)
        return answer.result as ReturnType<typeof JSON.parse>
      })
    const waiting = () => Promise.race([stored.promise, result])
    result.catch(() => {}) // The test may look at it later.
    return { id: `${origin} ${id}`, result, waiting, leave: () => line.abort() }
  }

  async function open(method: string, ...params) {
    const { id, result, waiting, leave } = start(method, ...params)
    await waiting()
    const review = await user.ask('dapps.review', { id })
    async function approve() {
      expect(review.blocker).toBeNull()
      await user.ask('dapps.approve', { id, accountIds: review.accountIds, previewId: review.preview?.id })
      return result
    }
    const reject = () => user.ask('dapps.reject', { ids: [id] }).then(() => result.catch((error) => error))
    return { id, review, result, approve, reject, leave }
  }

  return {
    start,
    open,
    request: (method: string, ...params) => start(method, ...params).result,
    approved: async (method: string, ...params) => (await open(method, ...params)).approve(),
    /** What the window would show. The request is then rejected. */
    async review(method: string, ...params) {
      const { review, reject } = await open(method, ...params)
      await reject()
      return review
    },
  }
}

function resolvers() {
  let resolve!: () => void
  return { promise: new Promise<void>((done) => (resolve = done)), resolve }
}

/** A funded wallet on a fresh chain, and a site that is connected to its account. */
export async function connectedSite(options?) {
  const stage = await fundedWallet(options)
  const site = siteOf(stage.user)
  await site.approved('eth_requestAccounts')
  return { ...stage, site }
}
