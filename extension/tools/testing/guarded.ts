import { parseEther } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { expect } from 'vitest'
import { softwarePasskey } from '../../core/protocol/passkey.ts'
import { fundedWallet, mined, PASSWORD } from './wallet.ts'

/** A passkey or a hardware wallet in software. `sign` takes what `owner.queue` gives. */
export function outsideSigner(kind) {
  if (kind === 'passkey') {
    const { point, sign } = softwarePasskey()
    return { owner: { kind, point }, sign: ({ hash }) => sign(hash) }
  }
  const account = privateKeyToAccount(generatePrivateKey())
  return { owner: { kind, address: account.address }, sign: ({ typed }) => account.signTypedData(typed) }
}

export async function nextAsk(user) {
  const first = async () => (await user.ask('owner.queue'))[0]
  await expect.poll(first, { interval: 20, timeout: 30_000 }).toBeDefined()
  return first()
}

export async function answer(user, signer, ask = undefined) {
  ask ??= await nextAsk(user)
  await user.ask('owner.answer', { id: ask.id, signature: await signer.sign(ask) })
}

/** Confirms, has each of `signers` sign in turn, and waits until it is done. */
export async function performWith(user, intent, ...signers) {
  const id = await user.confirm(intent)
  for (const signer of signers) await answer(user, signer)
  return user.until(id, 'done')
}

/** A wallet whose selected account has a sheet in its address, an owner of this kind if one is named, and 10 ETH. */
export async function guardedWallet(kind = undefined, options = {}) {
  const staged = await fundedWallet({ version: 2, ...options })
  const { user, client } = staged
  const signer = kind && outsideSigner(kind)
  if (signer) await answer(user, signer, await user.ask('owner.trial', { owner: signer.owner }))
  const account = { name: 'Guarded', algorithm: 'ML-DSA-65', owner: signer?.owner, delayDays: 7 }
  const phrase = await user.ask('wallet.newPhrase')
  const sheet = { phrase, code: (await user.ask('recovery.sheetForNew', { account, phrase })).code }
  const { accountId } = await user.ask('recovery.createAccount', { account, sheet })
  expect((await user.account()).address).toBeNull()
  const card = await user.ask('recovery.card', { accountId })
  await user.ask('recovery.cardSaved', { accountId })
  const [{ address }, { feeAddress }] = [await user.account(), await user.overview()]
  for (const to of [address, feeAddress]) await mined(client, { to, value: parseEther('10') })
  return { ...staged, accountId, address, feeAddress, signer, sheet, card }
}

/** Moves the chain's clock and those of the wallets, which lock and are opened again. */
export async function passDays(days, client, ...users) {
  await client.increaseTime({ seconds: days * 86_400 })
  await client.mine({ blocks: 1 })
  for (const user of users) {
    user.skip(days * 86_400_000)
    await user.ask('wallet.unlock', { password: PASSWORD })
  }
}
