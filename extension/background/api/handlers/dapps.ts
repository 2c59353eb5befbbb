import { CODES } from '../../../provider/wire.ts'
import { approve } from '../../dapps/approve.ts'
import { circumstancesOf } from '../../dapps/circumstances.ts'
import {
  amend,
  areTwins,
  closeIfIdle,
  disconnect,
  dismiss,
  isWaiting,
  settle,
  waitingRequest,
} from '../../dapps/desk.ts'
import { failure, REJECTED } from '../../dapps/errors.ts'
import { reviewOf } from '../../dapps/review.ts'
import { ANCHORED } from '../../dapps/sign.ts'
import { visibleAddresses } from '../../dapps/sites.ts'
import type { StoredRequest } from '../../dapps/state.ts'
import type { HandlersOf } from '../messages.ts'
import type { Wallet } from './context.ts'

async function waiting({ dapps }: Wallet): Promise<StoredRequest[]> {
  return (await dapps.desk.get()).requests.filter(isWaiting)
}

/** A connected site that asked for its accounts while the wallet was locked needs nothing but the unlocking. */
async function answerConnected(wallet: Wallet): Promise<void> {
  for (const { id, origin, ask } of await waiting(wallet)) {
    const result = ask.kind === 'connect' && !ask.permissions ? await visibleAddresses(wallet, origin) : []
    if (result.length > 0) await settle(wallet, (request) => request.id === id && { result })
  }
}

export function dappHandlers(wallet: Wallet): HandlersOf<'dapps'> {
  const { deciding, sites } = wallet.dapps
  return {
    'dapps.queue': () =>
      deciding(async () => {
        await answerConnected(wallet)
        const all = await waiting(wallet)
        return all
          .filter((request) => all.find((other) => areTwins(other, request)) === request)
          .map(({ id, origin, embedder, ask }) => ({ id, origin, embedder, kind: ask.kind }))
      }),

    async 'dapps.review'({ id, payer, speed }) {
      const review = await reviewOf(wallet, await waitingRequest(wallet, id), payer, speed)
      if (review.kind === 'calls')
        await amend(wallet, id, { previewId: review.blocker ? undefined : review.preview.id })
      if (review.blocker === ANCHORED) await amend(wallet, id, { refusal: failure(CODES.unsupported, ANCHORED.text) })
      return review
    },

    'dapps.circumstances': async ({ id, payer }) =>
      circumstancesOf(wallet, (await waitingRequest(wallet, id)).ask, payer),

    'dapps.approve': (approval) => approve(wallet, approval),

    'dapps.reject': ({ ids }) =>
      deciding(async () => {
        const rejected = (await waiting(wallet)).filter(({ id }) => ids.includes(id))
        await dismiss(
          wallet,
          (request) => rejected.some((it) => areTwins(it, request)) && (request.refusal ?? REJECTED),
        )
      }),

    'dapps.closeWindow': () => closeIfIdle(wallet),

    async 'dapps.sites'() {
      await wallet.vault.read() // A locked wallet does not tell where its user has been.
      return sites.get()
    },
    'dapps.disconnect': ({ origin }) => disconnect(wallet, origin),
  }
}
