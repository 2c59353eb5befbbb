import { parseEther } from 'viem'
import { expect, it } from 'vitest'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { guardedWallet, passDays, performWith } from '../../tools/testing/guarded.ts'
import { fundedWallet, mined, send, testChain } from '../../tools/testing/wallet.ts'
import { lookForRecoveries } from '../accounts/recovery-watch.ts'

const OTHER_PHRASE = `${'abandon '.repeat(11)}about`

async function start(user, client, sheet) {
  await user.ask('recovery.signStart', { sheet })
  await mined(client, { to: (await user.overview()).feeAddress, value: parseEther('1') })
  await user.perform({ kind: 'startRecovery' })
}

async function secondChain(address) {
  const chain = await testChain({ chainId: 1337 })
  await mined(chain.client, { to: address, value: parseEther('3') })
  return chain
}

it('brings the funds to a new wallet with the sheet alone, after the delay and not before, on each chain', async () => {
  const { chain, address, sheet, signer, user: owner } = await guardedWallet('passkey')
  await performWith(owner, send(1n), signer)
  const heir = (await fundedWallet({ chain, version: 2, phrase: OTHER_PHRASE })).user
  const chains = [chain, await secondChain(address)]
  for (const { client, node } of chains) {
    await heir.use(node.url)
    expect(await heir.ask('recovery.inspect', { sheet })).toMatchObject({ address, delay: 7 * 86_400 })
    await start(heir, client, sheet)
    expect((await heir.overview()).recovery.pending).toMatchObject({ isOwn: true })
    await expect(heir.preview(send(1n))).rejects.toThrow('does not rule')
    await expect(heir.preview({ kind: 'finishRecovery' })).rejects.toThrow('not over')
  }
  expect(heir.toolbar.needsUser).toBe(false)
  await passDays(7, chains[0].client, heir)
  await passDays(7, chains[1].client)
  for (const { client, node } of chains) {
    await heir.use(node.url)
    await heir.perform({ kind: 'finishRecovery' })
    const { hash } = await heir.perform(send('max'))
    expect(await client.getBalance({ address })).toBe(0n)
    expect((await verifyTransaction(client, hash)).verdict).toBe('valid')
  }

  const again = (await fundedWallet({ chain, version: 2, phrase: OTHER_PHRASE })).user
  await again.ask('recovery.addByCard', {
    file: await heir.ask('recovery.card', { accountId: (await heir.account()).id }),
  })
  expect([(await again.account()).address, (await again.overview()).choice]).toEqual([address, expect.any(Object)])
})

it('replaces a lost passkey in the same wallet', async () => {
  const { user, client, sheet, accountId } = await guardedWallet('passkey')
  await start(user, client, sheet)
  await passDays(7, client, user)
  await expect.poll(() => user.toolbar.needsUser).toBe(true)
  await user.perform({ kind: 'finishRecovery' })
  const { feeAddress, owner } = await user.overview()
  expect([owner, (await user.account()).id, user.toolbar.needsUser]).toEqual([undefined, accountId, false])
  await mined(client, { to: feeAddress, value: parseEther('1') })
  await user.perform(send(1n))
})

it('notices a stolen sheet on another network while locked, stops it, and replaces the sheet', async () => {
  const { user, chain, address, feeAddress, sheet, accountId } = await guardedWallet()
  const other = await secondChain(address)
  await mined(other.client, { to: feeAddress, value: parseEther('1') })
  for (const { node } of [other, chain]) await user.use(node.url).then(user.overview)
  expect(user.toolbar).toEqual({ isWatching: true, needsUser: false })

  const thief = (await fundedWallet({ chain: other, version: 2, phrase: OTHER_PHRASE })).user
  await start(thief, other.client, sheet)
  await user.ask('wallet.lock')
  await lookForRecoveries(user.wallet)
  expect(user.toolbar.needsUser).toBe(true)
  await passDays(0, other.client, user)
  expect((await user.ask('recovery.alerts', { afresh: true })).alerts).toMatchObject([
    { accountId, chainId: 1337, isOwn: false },
  ])

  await user.use(other.node.url)
  expect((await user.preview(send(1n))).warnings[0]).toMatchObject({ code: 'recovery' })
  await user.perform({ kind: 'stopRecovery' })
  expect([(await user.overview()).recovery.pending, user.toolbar.needsUser]).toEqual([null, false])

  // A payment that was reviewed before the next start must not stop it unseen.
  const { id: previewId } = await user.preview(send(1n))
  await start(thief, other.client, sheet)
  const [entryId] = (await user.ask('outbox.confirm', { previewId })).entryIds
  expect((await user.until(entryId, 'unsent')).status).toContain('started a recovery')

  const phrase = await user.ask('wallet.newPhrase')
  const next = { phrase, code: (await user.ask('recovery.sheet', { accountId, phrase })).code }
  await user.perform({
    kind: 'recoveryTerms',
    terms: await user.ask('recovery.typedBack', { accountId, sheet: next, delayDays: 7 }),
  })
  await expect(thief.ask('recovery.signStart', { sheet })).rejects.toThrow('cannot recover')
  expect(await thief.ask('recovery.inspect', { sheet: next })).toMatchObject({
    address,
    delay: 7 * 86_400,
    isPending: false,
  })
})
