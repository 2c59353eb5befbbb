<script lang="ts">
  import type { Contact } from '../../../background/api/views.ts'
  import { parsePayee, parseRecipient } from '../../../core/input/address.ts'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import Address from '../../ui/Address.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Field from '../../ui/Field.svelte'
  import { shortHex } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import type { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import Avatar from './Avatar.svelte'
  import Item from './Item.svelte'
  import List from './List.svelte'
  import NameAnswer from './NameAnswer.svelte'
  import type { PayeeName } from './payee-name.svelte.ts'
  import { networkName } from './recipient.ts'

  const SHOWN = 3

  interface Props {
    form: Form
    value: string
    /** Follows `value`. */
    payee: PayeeName
    /** Whether a link may ask for a token. */
    tokenLinks?: boolean
  }

  let { form, value = $bindable(), payee, tokenLinks }: Props = $props()
  let known = $state.raw<Contact[]>([])
  let root: HTMLElement

  // Suggestions are a convenience: the field works without them.
  ask('contacts.suggestions', { accountId: wallet.account.id }).then(
    (list) => (known = list.filter(({ address }) => address !== wallet.account.address)),
    () => {},
  )

  const recipient = $derived.by(() => {
    const parsed = attempt(() => (tokenLinks ? parsePayee(payee.outline) : parseRecipient(payee.outline)))
    return parsed instanceof InputError ? null : parsed
  })
  const to = $derived(payee.name ? payee.answer?.kind === 'found' && payee.answer.address : recipient?.to)
  const name = $derived(to && known.find(({ address }) => address.toLowerCase() === to.toLowerCase())?.name)
  // A token link begins with the token's address, and the payee's is out of sight.
  const hint = $derived(name ? visibleText(name) : to && /\/transfer/i.test(value) ? `Pays ${shortHex(to)}` : undefined)
  const elsewhere = $derived(recipient?.chainId !== wallet.network.chainId ? recipient?.chainId : null)
  const matches = $derived.by(() => {
    const typed = value.trim().toLowerCase()
    const fits = ({ name, address }: Contact) =>
      name.toLowerCase().includes(typed) || address.toLowerCase().startsWith(typed)
    // A contact that is called like an ENS name may have its old address, or that of another chain.
    return to || payee.name ? [] : known.filter(fits).slice(0, SHOWN)
  })

  function pick({ address }: Contact) {
    value = address
    delete form.errors.to
    root.querySelector('input')?.focus()
  }

  async function switchTo(chainId: number) {
    if (!wallet.state.networks.some((network) => network.chainId === chainId)) {
      return go('network', { chainId: `${chainId}` })
    }
    await ask('networks.select', { chainId })
    await wallet.refresh()
  }
</script>

<div class="stack tight" bind:this={root}>
  <Field label="To" placeholder="Address, ENS name or payment link" {hint} mono bind:value {...form.field('to')} />
  <NameAnswer {payee} {form} field="to" />
  {#if elsewhere}
    <Notice tone="warning">
      This recipient is on {networkName(elsewhere)}.
      {#snippet actions()}
        <Button small onclick={() => form.run(() => switchTo(elsewhere))}>Switch to {networkName(elsewhere)}</Button>
      {/snippet}
    </Notice>
  {/if}
  {#if matches.length > 0}
    <List title="Suggestions">
      {#each matches as contact (contact.address)}
        <Item title={contact.name || 'Paid before'} current={false} onclick={() => pick(contact)}>
          {#snippet picture()}<Avatar address={contact.address} size={22} />{/snippet}
          <Address value={contact.address} short />
        </Item>
      {/each}
    </List>
  {/if}
</div>

<style>
  div :global(input) {
    font-size: var(--address-size);
  }
</style>
