import { expect, it } from 'vitest'
import { verifyTransaction } from '../../core/chain/verify/index.ts'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { readOperationFile } from '../../core/protocol/operation-file.ts'
import { answer, guardedWallet, nextAsk, outsideSigner, performWith } from '../../tools/testing/guarded.ts'
import { emptyWallet, fundedWallet, PASSWORD, PAYEE, saveBackup, send } from '../../tools/testing/wallet.ts'

const nextLeaf = ({ durable }) => [...durable.items.values()].find(Boolean).nextLeaf

it.each(['passkey', 'hardware'])('pays, batches, exports, cancels and rotates with a %s as the owner', async (kind) => {
  const { user, client, signer } = await guardedWallet(kind)
  const list = { kind: 'payMany', token: null, payees: [{ to: PAYEE, amount: 3n }] }
  for (const [intent, express] of [
    [send(1n), false],
    [send(2n), true],
    [list, true],
  ]) {
    const { summary, hash } = await performWith(user, intent, signer)
    expect(summary.signing).toMatchObject({ express, owner: kind })
    expect((await verifyTransaction(client, hash)).verdict).toBe('valid')
  }

  const entryId = await user.confirm(send(4n), 'export')
  await answer(user, signer)
  await user.until(entryId, 'executable')
  expect(await readOperationFile((await user.ask('outbox.signed', { entryId })).file)).toMatchObject({ nonce: 3n })
  await user.confirm({ kind: 'cancel', entryId })
  await answer(user, signer)
  await user.until(entryId, 'cancelled')

  // The owner stays, and its one signature serves the old keys and the new.
  await performWith(user, { kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: true }, signer)
  expect(await user.overview()).toMatchObject({ owner: kind, nonce: 5n })
})

it('uses no leaf and sends nothing until the right owner has signed, through restarts of the worker', async () => {
  const { user, signer, client } = await guardedWallet('passkey')
  const first = await user.confirm(send(1n))
  const { hash } = await nextAsk(user)
  user.restart()
  expect(await user.rows()).toMatchObject([{ state: 'queued', needsOwner: true }])
  expect((await nextAsk(user)).hash).toBe(hash)
  await answer(user, signer)
  await user.until(first, 'done')

  const before = await client.getBlockNumber()
  const second = await user.confirm(send(2n))
  await expect(answer(user, outsideSigner('passkey'))).rejects.toThrow("not this account's passkey")
  await user.ask('owner.decline', { id: (await nextAsk(user)).id })
  expect((await user.until(second, 'unsent')).status).toContain('The passkey did not sign it')
  expect([await user.ask('owner.queue'), nextLeaf(user), await client.getBlockNumber()]).toEqual([[], 0, before])
  await performWith(user, { kind: 'retry', entryId: second }, signer)
  expect(nextLeaf(user)).toBe(1)
})

it('makes no account for an owner that has not signed, or for a sheet that was typed back wrongly', async () => {
  const { user } = await fundedWallet({ version: 2 })
  const signer = outsideSigner('passkey')
  const account = { name: 'A', algorithm: 'ML-DSA-65', owner: signer.owner, delayDays: 30 }
  const phrase = await user.ask('wallet.newPhrase')
  const sheet = { phrase, code: (await user.ask('recovery.sheetForNew', { account, phrase })).code }
  const create = (changes = {}) => user.ask('recovery.createAccount', { account, sheet, ...changes })
  await expect(create()).rejects.toThrow('test signature first')
  await answer(user, signer, await user.ask('owner.trial', { owner: signer.owner }))
  await expect(create({ sheet: { ...sheet, phrase: await user.ask('wallet.newPhrase') } })).rejects.toThrow(
    'do not belong',
  )
  await expect(create({ account: { ...account, delayDays: 31 } })).rejects.toThrow('another account')
  await expect(create({ account: { ...account, delayDays: 6 } })).rejects.toThrow('from 7 to')
  expect((await user.ask('wallet.state')).accounts).toHaveLength(1)
  await create()
  const stored = JSON.stringify([await user.wallet.vault.read(), ...user.local.items, ...user.session.items])
  expect(stored).not.toContain(phrase)
})

it('restores from phrase and card, and from a backup file, and still needs the passkey', async () => {
  const { user, chain, signer, card, address } = await guardedWallet('passkey')
  const [byCard, byFile] = [(await fundedWallet({ chain, version: 2 })).user, emptyWallet()]
  await byCard.ask('recovery.addByCard', { file: card })
  await byFile.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
  for (const [i, restored] of [byCard, byFile].entries()) {
    expect(await restored.account()).toMatchObject({ address, card: 'saved' })
    await performWith(restored, send(BigInt(i + 1)), signer)
  }
  const stranger = (await fundedWallet({ chain, phrase: `${'abandon '.repeat(11)}about` })).user
  await expect(stranger.ask('recovery.addByCard', { file: card })).rejects.toThrow('not made with a phrase')
  await expect(byCard.ask('recovery.addByCard', { file: card.replace('604800', '604801') })).rejects.toThrow('changed')
})

it('changes to an outside owner later, once there is a sheet, and the phrase then finds it on the chain', async () => {
  const { user, chain, accountId } = await fundedWallet({ version: 2 })
  const [passkey, hardware] = [outsideSigner('passkey'), outsideSigner('hardware')]
  const rotate = (owner) => ({ kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: true, owner })
  expect((await user.preview(rotate(passkey.owner))).blocker).toMatchObject({ code: 'recovery' })
  const phrase = await user.ask('wallet.newPhrase')
  const sheet = { phrase, code: (await user.ask('recovery.sheet', { accountId, phrase })).code }
  await user.perform({
    kind: 'recoveryTerms',
    terms: await user.ask('recovery.typedBack', { accountId, sheet, delayDays: 30 }),
  })
  await performWith(user, rotate(passkey.owner), passkey)
  await expect(user.preview({ kind: 'recoveryTerms', terms: null })).rejects.toThrow('needs a recovery sheet')

  const restored = (await fundedWallet({ chain, version: 2 })).user
  expect(await restored.overview()).toMatchObject({
    owner: 'passkey',
    recovery: { delay: 30 * 86_400, isInAddress: false },
  })
  await performWith(restored, rotate(hardware.owner), passkey, hardware)
  expect((await restored.preview(rotate('vault'))).warnings[0].text).toContain('moves back into this wallet')
})
