<script lang="ts">
  import type { Address } from 'viem'
  import { shortHex } from '../../ui/format.ts'
  import Select from '../../ui/Select.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import type { Form } from '../shell/form.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { form, value = $bindable() }: { form: Form; value: Address | null } = $props()

  // Anyone can call a token ETH or USDC, so its address stands beside the symbol.
  const tokens = $derived(
    (wallet.overview?.tokens ?? []).map(({ token }) => ({
      value: token.address,
      label: `${visibleText(token.symbol, 24)} (token ${shortHex(token.address)})`,
    })),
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
