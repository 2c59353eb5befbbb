// ENS is a stand-in at the real addresses, on Anvil with Ethereum's chain id.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { getAddress, pad, parseEther } from 'viem'
import { expect, it, onTestFinished, vi } from 'vitest'
import { resolveName } from '../../core/chain/ens/forward.ts'
import { mayBeAsked, NO_HOSTS } from '../../core/chain/ens/gateways.ts'
import { connect } from '../../core/chain/node.ts'
import { placeEns } from '../../tools/testing/ens.ts'
import { fundedWallet, send, testChain } from '../../tools/testing/wallet.ts'

const [ALICE, BOB, CAROL] = ['a1', 'b2', 'c3'].map((byte) => getAddress(`0x${byte.repeat(20)}`))
const named = (name: string, hosts: string[] = []) => ({ name, hosts })

async function gateway(answer) {
  const asked: string[] = []
  const server = createServer((request, response) => {
    asked.push(request.url)
    answer(response)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return { asked, host: `127.0.0.1:${server.address().port}` }
}

it('pays the address that the review showed, and nothing once the name leads elsewhere', async () => {
  const { user, client } = await fundedWallet({ chainId: 1 })
  const ens = await placeEns(client)
  await ens.point('alice.eth', ALICE)
  expect(await user.ask('ens.lookUp', named('Alice.ETH'))).toMatchObject({ name: 'alice.eth', address: ALICE })
  await expect(user.ask('ens.lookUp', named('nobody.eth'))).rejects.toThrow('nobody.eth has no address')
  await expect(user.ask('ens.lookUp', named('\u0430lice.eth'))).rejects.toThrow('not a valid ENS name')

  const intent = send(parseEther('1'), ALICE, { ens: named('alice.eth') })
  const row = await user.until(await user.confirm(intent), 'done')
  expect(row.summary).toMatchObject({ ens: 'alice.eth', payments: [{ to: ALICE }] })

  const review = await user.preview(intent)
  await ens.point('alice.eth', BOB)
  await expect(user.ask('outbox.confirm', { previewId: review.id })).rejects.toThrow('has changed its address')
  expect((await user.preview(intent)).blocker.text).toContain('no longer leads to this address')
  expect(await user.rows()).toHaveLength(1)
  expect(await client.getBalance({ address: ALICE })).toBe(parseEther('1'))
  expect(await client.getBalance({ address: BOB })).toBe(0n)
})

it('asks another host only once the user agrees, and follows no redirect', async () => {
  const { user, client } = await fundedWallet({ chainId: 1 })
  const ens = await placeEns(client)
  const honest = await gateway((response) => response.end(JSON.stringify({ data: pad(CAROL) })))
  const forwarding = await gateway((response) => response.writeHead(302, { location: `http://${honest.host}/` }).end())
  await ens.serve('carol.eth', `http://${honest.host}/{sender}/{data}`)
  await ens.serve('hop.eth', `http://${forwarding.host}/{data}`)
  await ens.claim(CAROL, 'carol.eth')

  expect(await user.ask('ens.lookUp', named('carol.eth'))).toMatchObject({ kind: 'needs-hosts', hosts: [honest.host] })
  expect(await user.ask('ens.names', { chainId: 1, addresses: [CAROL] })).toEqual({})
  await expect(user.ask('ens.lookUp', named('hop.eth', [forwarding.host]))).rejects.toThrow('gave no usable answer')
  expect(honest.asked).toEqual([])
  expect(await user.ask('ens.lookUp', named('carol.eth', [honest.host]))).toMatchObject({ address: CAROL })
  expect(honest.asked).toHaveLength(1)
})

it('keeps consent to ask Sepolia’s node apart from consent to ask Ethereum’s', async () => {
  const { user, node } = await fundedWallet({ chainId: 84532 })
  // Whatever is meant for another host than the test's node ends here.
  const others = new Set()
  const realFetch = fetch
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(async (target, options) => {
    const { host } = new URL(target.url ?? target)
    if (host === new URL(node.url).host) return realFetch(target, options)
    others.add(host)
    return new Response('', { status: 400 })
  })
  onTestFinished(() => spy.mockRestore())

  await user.ask('lookups.set', { ensNode: true })
  const question = await user.ask('ens.lookUp', named('alice.eth'))
  expect(question).toMatchObject({ kind: 'needs-node', network: 'Sepolia' })
  expect([...others]).toEqual([])

  await user.ask('lookups.set', { ensTestNode: true })
  await expect(user.ask('ens.lookUp', named('alice.eth'))).rejects.toThrow()
  expect([...others]).toEqual([question.host])
})

it('takes only a public HTTPS server for a gateway', () => {
  const verdict = (url: string) => mayBeAsked(new URL(url), false)
  expect(verdict('https://gateway.example/x')).toBe(true)
  const others = [
    'http://gateway.example',
    'https://127.0.0.1',
    'https://2130706433',
    'https://[::1]',
    'https://printer',
  ]
  expect([...others, 'https://nas.local.', 'https://me:pw@gateway.example'].filter(verdict)).toEqual([])
})

it('shows a name only if it leads back to the address, and asks nothing once names are off', async () => {
  const { user, node, client } = await fundedWallet({ chainId: 1 })
  const ens = await placeEns(client)
  await ens.point('alice.eth', ALICE)
  await ens.point('0xa1a1a1.eth', CAROL)
  await ens.claim(ALICE, 'alice.eth')
  await ens.claim(BOB, 'alice.eth')
  await ens.claim(CAROL, '0xa1a1a1.eth')
  const names = (...addresses) => user.ask('ens.names', { chainId: 1, addresses })
  expect(await names(ALICE, BOB, CAROL)).toEqual({ [ALICE.toLowerCase()]: 'alice.eth' })

  node.requests.length = 0
  expect(await names(BOB, ALICE)).toEqual({ [ALICE.toLowerCase()]: 'alice.eth' })
  await user.ask('lookups.set', { names: false })
  expect(await names(ALICE, client.account.address)).toEqual({})
  expect(node.requests).toEqual([])
})

it('takes a name’s Ethereum address for a rollup only if a key holds it', async () => {
  const { node, client } = await testChain({ deploy: false, chainId: 1 })
  const ens = await placeEns(client)
  await ens.point('own.eth', ALICE)
  await ens.point('own.eth', BOB, 2n ** 31n + 8453n)
  await ens.point('key.eth', client.account.address)
  await ens.point('silent.eth', ALICE)
  await ens.point('safe.eth', CAROL)
  await client.setCode({ address: CAROL, bytecode: '0x00' })
  const onBase = (name: string) => resolveName(connect(node.url), 8453, name, NO_HOSTS)
  expect(await onBase('own.eth')).toEqual({ kind: 'found', address: BOB, borrowed: false })
  expect(await onBase('key.eth')).toEqual({ kind: 'found', address: client.account.address, borrowed: true })
  expect(await onBase('silent.eth')).toEqual({ kind: 'not-here', isContract: false })
  expect(await onBase('safe.eth')).toEqual({ kind: 'not-here', isContract: true })
})
