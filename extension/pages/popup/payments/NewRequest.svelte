<script lang="ts">
  import type { Address } from 'viem'
  import { mainTokens } from '../../../core/chain/main-tokens.ts'
  import { InputError } from '../../../core/input/errors.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import { readAmount } from '../parts/amount.ts'
  import Notices from '../parts/Notices.svelte'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, goAfter } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { holding, readAsset } from './asset.ts'
  import AssetSelect from './AssetSelect.svelte'

  const form = new Form()
  const fields = draft({ token: null as Address | null, amount: '', label: '' })
  const unadded = $derived(mainTokens(wallet.network.chainId).filter(({ address }) => !holding(address)))

  function readAsked(): bigint {
    const amount = readAmount(fields.amount, readAsset(fields.token))
    if (amount === 'max') throw new InputError('Enter a number.')
    return amount
  }

  async function create() {
    const { token, label } = fields
    if (token && unadded.some(({ address }) => address === token)) {
      await ask('tokens.add', { address: token })
      await wallet.refreshOverview()
    }
    const { amount } = form.read({ amount: readAsked })
    const { id } = await ask('requests.create', { accountId: wallet.account.id, token, amount, label })
    await goAfter(['receive'], 'request', { id })
  }
</script>

<Screen title="Request a payment" {form} action="Create the request" onsubmit={create}>
  <Stale />
  <Notices except={['fee']} />
  <AssetSelect {form} others={unadded} bind:value={fields.token} />
  <Field
    label="Amount"
    placeholder="0.0{fields.token ? '' : ` ${wallet.coin}`}"
    inputmode="decimal"
    data-focus
    bind:value={fields.amount}
    {...form.field('amount')}
  />
  <Field label="Label (optional)" hint="For you and your books. The payer does not see it." bind:value={fields.label} />
</Screen>
