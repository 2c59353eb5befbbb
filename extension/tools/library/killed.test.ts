// Real processes on the built package. e2e/slow/extra-provider.slow.ts kills one at every step.
import { afterAll, beforeAll, expect, it } from 'vitest'
import { recordLeaves } from '../testing/leaves.ts'
import { newAddress, startStage } from './test/stage.ts'

let stage, account, leaves
beforeAll(async () => {
  stage = await startStage()
  account = await stage.newAccount()
  leaves = recordLeaves(stage.node, account.signer.keys.owner)
})
afterAll(() => stage.stop())

it('pays once though it is killed again and again, and anew after a run that has finished', async () => {
  const [named, plain] = [newAddress(), newAddress()]
  const payments = [{ id: 'rent', to: named }, { to: plain }, { to: plain }]
  for (const point of ['before broadcast', 'after increment', 'after broadcast', 'a receipt']) {
    expect(await stage.run(account, payments, point), point).toMatchObject({ end: 'SIGKILL' })
  }
  expect(await stage.run(account, payments)).toEqual({ end: 0, output: 'success\n'.repeat(3) })
  expect([await stage.balance(named), await stage.balance(plain)]).toEqual([1n, 2n])

  expect(await stage.run(account, payments)).toMatchObject({ end: 0 })
  expect([await stage.balance(named), await stage.balance(plain)]).toEqual([1n, 4n])
  expect([leaves.registrations(), leaves.repeats()]).toEqual([1, []])
})

it('shares a store between two processes', async () => {
  const [named, plain] = [newAddress(), newAddress()]
  const payments = [{ to: plain }, { id: 'wages', to: named }, { to: plain }]
  const runs = await Promise.all([stage.run(account, payments), stage.run(account, payments)])
  expect(runs).toEqual(Array(2).fill({ end: 0, output: 'success\n'.repeat(3) }))
  expect([await stage.balance(named), await stage.balance(plain)]).toEqual([1n, 4n])
  expect([leaves.registrations(), leaves.repeats()]).toEqual([1, []])
})
