<script lang="ts">
  import { parseAddress } from '../../../core/input/address.ts'
  import { parseAmount } from '../../../core/input/amount.ts'
  import { parseTokenId } from '../../../core/input/token-id.ts'
  import Field from '../../ui/Field.svelte'
  import { required } from '../parts/fields.ts'
  import { PayeeName } from '../parts/payee-name.svelte.ts'
  import { readRecipient } from '../parts/recipient.ts'
  import RecipientField from '../parts/RecipientField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'

  let { contract, tokenId = '' }: ScreenProps['sendNft'] = $props()

  const form = new Form()
  // svelte-ignore state_referenced_locally
  const fields = draft({ to: '', contract: contract ?? '', tokenId, copies: '1' })
  const payee = new PayeeName(() => fields.to)

  async function review() {
    await payee.settle()
    const nft = form.read({
      to: () => readRecipient(payee.read().text),
      contract: () => parseAddress(fields.contract),
      tokenId: () => parseTokenId(fields.tokenId),
      amount: () => required(parseAmount(fields.copies, 0, 'An NFT'), 'Send at least one copy.'),
    })
    await go('review', { intent: { kind: 'sendNft', ...nft, ens: payee.read().ens } })
  }
</script>

<Screen title="Send an NFT" {form} action="Review" onsubmit={review}>
  <RecipientField {form} {payee} bind:value={fields.to} />
  <Field
    label="Collection contract"
    mono
    hint="ERC-721, ERC-1155, or an earlier one such as CryptoKitties."
    bind:value={fields.contract}
    {...form.field('contract')}
  />
  <Field label="Token ID" bind:value={fields.tokenId} {...form.field('tokenId')} />
  <Field
    label="Copies"
    inputmode="numeric"
    hint="More than 1 only for ERC-1155."
    bind:value={fields.copies}
    {...form.field('amount')}
  />
</Screen>
