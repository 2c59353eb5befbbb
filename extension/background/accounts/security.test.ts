import { expect, it, onTestFinished, vi } from 'vitest'
import { DEFAULT_CHOICE } from '../../core/protocol/choice.ts'
import { guardedWallet, outsideSigner, performWith } from '../../tools/testing/guarded.ts'
import { fundedWallet, testChain } from '../../tools/testing/wallet.ts'

it('tells who rules on each network in use, names one that is down, and asks no other', async () => {
  const { user, accountId, node, anvil } = await guardedWallet()
  const second = await testChain({ chainId: 1337, deploy: false })
  await user.use(second.node.url, 'Second')
  await user.use(node.url)
  const signer = outsideSigner('hardware')
  await performWith(user, { kind: 'rotate', choice: DEFAULT_CHOICE, moveGas: false, owner: signer.owner }, signer)

  const [ours, strays] = [[node, anvil, second.node, second.anvil].map(({ url }) => new URL(url).origin), []]
  const { fetch } = globalThis
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation((target, init) => {
    const { origin } = new URL(target.url ?? target)
    if (ours.includes(origin)) return fetch(target, init)
    strays.push(origin)
    return Promise.reject(new Error('Not a node of this test.'))
  })
  onTestFinished(() => spy.mockRestore())

  const sheet = { delay: 7 * 86_400 }
  const atFirst = { keys: { owner: 'vault', isFirst: true, isOlder: true, phraseSigns: true, copy: 'phrase' }, sheet }
  expect(await user.ask('security.facts', { accountId })).toMatchObject({
    here: { chainId: 31337, keys: { owner: 'hardware', isFirst: false, isOlder: false }, sheet, pending: null },
    others: [{ name: 'Second', ...atFirst }],
    first: atFirst,
    silent: [],
  })
  second.node.hook = () => ({ status: 403 })
  expect(await user.ask('security.facts', { accountId })).toMatchObject({ others: [], silent: ['Second'] })
  expect([spy.mock.calls.length > 0, strays]).toEqual([true, []])
})

it('knows that the phrase takes an Anchored account that it cannot restore', async () => {
  const { user, accountId } = await fundedWallet({
    choice: { protection: 'anchored', algorithm: 'Falcon-512', mode: 'hybrid' },
  })
  const { here } = await user.ask('security.facts', { accountId })
  expect(here).toMatchObject({ keys: { copy: 'backup', phraseSigns: true }, sheet: null })
})
