<script lang="ts">
  import type { Address } from 'viem'
  import type { Token } from '../../../background/api/views.ts'
  import { mainTokens } from '../../../core/chain/main-tokens.ts'
  import { shortHex } from '../../ui/format.ts'
  import Select from '../../ui/Select.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import type { Form } from '../shell/form.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  interface Props {
    form: Form
    value: Address | null
    /** Tokens to offer after the added ones. */
    others?: readonly Pick<Token, 'address' | 'symbol'>[]
  }

  let { form, value = $bindable(), others = [] }: Props = $props()

  // Anyone can call a token ETH or USDC, so a token that is not a main one has its address beside its symbol.
  const tokens = $derived(
    [...(wallet.overview?.tokens ?? []).map(({ token }) => token), ...others].map((token) => {
      const main = mainTokens(wallet.network.chainId).find(({ address }) => address === token.address)
      const label = main?.symbol ?? `${visibleText(token.symbol, 24)} (token ${shortHex(token.address)})`
      return { value: token.address, label }
    }),
  )
</script>

{#if tokens.length > 0 || value}
  <Select
    label="Asset"
    options={[{ value: null, label: wallet.coin }, ...tokens]}
    bind:value
    {...form.field('token')}
  />
{/if}
