<!-- The way to what the search did not find. -->
<script lang="ts">
  import type { Address } from 'viem'
  import type { FoundAsset } from '../../../core/chain/history/assets.ts'
  import { parseAddress } from '../../../core/input/address.ts'
  import { parseTokenId } from '../../../core/input/token-id.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Field from '../../ui/Field.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'

  let { from, onfound }: { from: Address; onfound: (nft: FoundAsset) => void } = $props()

  const form = new Form()
  const fields = $state({ contract: '', tokenId: '' })
  let isNaming = $state(false)

  async function find() {
    const nft = form.read({
      contract: () => parseAddress(fields.contract),
      tokenId: () => parseTokenId(fields.tokenId),
    })
    onfound(await ask('addresses.nft', { address: from, ...nft }))
    fields.tokenId = ''
  }

  /** Enter would otherwise go on to the review, without this NFT. */
  function onkeydown(event: KeyboardEvent) {
    if (event.key !== 'Enter') return
    event.preventDefault()
    void form.run(find)
  }
</script>

<div class="row">
  <span class="muted small">Is something missing?</span>
  <Button variant="ghost" small onclick={() => go('tokens')}>Add a token</Button>
  {#if !isNaming}<Button variant="ghost" small onclick={() => (isNaming = true)}>Add an NFT</Button>{/if}
</div>
{#if isNaming}
  <Field label="Collection contract" mono {onkeydown} bind:value={fields.contract} {...form.field('contract')} />
  <Field label="Token ID" {onkeydown} bind:value={fields.tokenId} {...form.field('tokenId')} />
  {#if form.error}<p class="error-text" role="alert">{form.error}</p>{/if}
  <Button busy={form.busy} onclick={() => form.run(find)}>Find the NFT</Button>
{/if}
