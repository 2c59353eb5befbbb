import { getContract } from 'viem'
import { expect, test } from 'vitest'
import { latestHeader } from '../../core/chain/blocks.ts'
import { findAssets } from '../../core/chain/history/assets.ts'
import { mainTokens } from '../../core/chain/main-tokens.ts'
import { connect } from '../../core/chain/node.ts'
import { CLASSICAL_CHOICE } from '../../core/protocol/choice.ts'
import { deploySupport } from '../../tools/testing/accounts.ts'
import { deployMock } from '../../tools/testing/odd-token.ts'
import { emptyWallet, fundedWallet, PASSWORD, PAYEE, saveBackup, send } from '../../tools/testing/wallet.ts'

const SEPOLIA = 11155111
const [USDC] = mainTokens(SEPOLIA)

/** Anvil under Sepolia's id, with a stand-in at USDC's address. The account gets that, a fake, and NFTs. */
async function stage() {
  const staged = await fundedWallet({ choice: CLASSICAL_CHOICE, chainId: SEPOLIA })
  const { client, anvil, address } = staged
  const mined = async (hash) => client.waitForTransactionReceipt({ hash: await hash })
  const [fake, liar] = [
    await deployMock(client, 'NamedToken', 'USD Coin', 'UЅDC'),
    await deployMock(client, 'NamedToken', 'Liar', 'LIE'),
  ]
  await client.setCode({ address: USDC.address, bytecode: await client.getCode({ address: fake.address }) })
  const usdc = getContract({ address: USDC.address, abi: fake.abi, client })
  await mined(usdc.write.mint([address, 25_000_000n]))
  await mined(fake.write.mint([address, 9_000_000n]))
  await mined(liar.write.claim([address, 1n]))
  const { deed, ticket } = await deploySupport(anvil)
  await deed.send('transferFrom', client.account.address, address, 7n)
  await ticket.send('safeBatchTransferFrom', client.account.address, address, [1n, 2n], [3n, 1n], '0x')
  return { ...staged, fake, deed, ticket }
}

const brief = (list) => list.map(({ token, tokenId, amount }) => [token.address, tokenId, amount])

test('main tokens appear by themselves, strangers stay apart, and NFTs are listed while they are held', async () => {
  const { user, accountId, fake, deed, ticket } = await stage()
  const find = () => user.ask('tokens.find', { accountId })
  expect((await user.overview()).tokens).toEqual([{ token: USDC, balance: 25_000_000n, feeBalance: 0n }])
  const found = await find()
  expect(found).toMatchObject({ complete: true, tokens: [{ amount: 9_000_000n, origin: 'unasked', imitates: 'USDC' }] })
  expect(found.tokens[0].token.address).toBe(fake.address)
  expect(brief(found.nfts)).toEqual([
    [deed.address, 7n, 1n],
    [ticket.address, 2n, 1n],
    [ticket.address, 1n, 3n],
  ])

  await user.perform(send(5_000_000n, PAYEE, { token: USDC.address }))
  await user.perform({ kind: 'sendNft', to: PAYEE, contract: deed.address, tokenId: 7n, amount: 1n })
  expect((await find()).nfts.map(({ token }) => token.address)).toEqual([ticket.address, ticket.address])

  await user.ask('tokens.remove', { address: USDC.address })
  expect((await user.overview()).tokens).toEqual([])
  expect((await find()).tokens[0]).toEqual({ token: USDC, amount: 20_000_000n, origin: 'main', imitates: null })
  const restored = emptyWallet()
  await restored.ask('backup.restore', { file: await saveBackup(user), password: PASSWORD })
  expect((await restored.wallet.settings.get()).hiddenTokens).toEqual({ [SEPOLIA]: [USDC.address] })
})

test('the assets of any address are found, and a node that refuses logs still gives the known ones', async () => {
  const { node, address, fake, deed, ticket } = await stage()
  const client = connect(node.url)
  const find = async () => findAssets(client, await latestHeader(client), address, { known: mainTokens(SEPOLIA) })
  const all = [
    [USDC.address, undefined, 25_000_000n],
    [ticket.address, 1n, 3n],
    [ticket.address, 2n, 1n],
    [deed.address, 7n, 1n],
    [fake.address, undefined, 9_000_000n],
  ]
  const refusal = { error: { code: -32602, message: 'range too wide' } }
  node.hook = ({ method, params }) =>
    method === 'eth_getLogs' && params[0].toBlock - params[0].fromBlock > 5 ? refusal : undefined
  const whole = await find()
  expect(whole.complete).toBe(true)
  expect(new Set(brief(whole.assets))).toEqual(new Set(all))
  expect(whole.assets.filter(({ isKnown }) => isKnown)).toMatchObject([{ token: USDC }])

  node.hook = ({ method }) => (method === 'eth_getLogs' ? refusal : undefined)
  expect(await find()).toMatchObject({ complete: false, assets: [{ token: USDC }] })
})
