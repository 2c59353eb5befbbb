<!-- A payment link asks for a token that is not added. Anyone can write a link, so the user adds it on purpose. -->
<script lang="ts">
  import type { Token } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import type { Form } from '../shell/form.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { form, address }: { form: Form; address: Token['address'] } = $props()
  let found = $state.raw<Token>()

  async function lookUp() {
    found = await ask('tokens.lookUp', { address })
  }

  async function add() {
    await ask('tokens.add', { address })
    await wallet.refreshOverview()
  }
</script>

<Notice tone="warning">
  <p>The link asks for a token that you have not added. Its contract is</p>
  <p class="contract"><Address value={address} /></p>
  {#if found}
    <p>
      It calls itself <Untrusted text={found.symbol} limit={24} /> and has {found.decimals} decimals. Anyone can give a token
      any name: add it only if you trust this address.
    </p>
  {/if}
  {#snippet actions()}
    <Button small onclick={() => form.run(found ? add : lookUp)}>{found ? 'Add the token' : 'Look it up'}</Button>
  {/snippet}
</Notice>

<style>
  .contract {
    --address-size: 0.68rem;
    margin: 4px 0;
  }
</style>
