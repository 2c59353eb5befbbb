<script lang="ts">
  import { onMount } from 'svelte'
  import type { Contact } from '../../../background/api/views.ts'
  import { parseAddress } from '../../../core/input/address.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Field from '../../ui/Field.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import NameAnswer from '../parts/NameAnswer.svelte'
  import { PayeeName } from '../parts/payee-name.svelte.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'

  let { address }: ScreenProps['contact'] = $props()

  const form = new Form()
  const fields = $state({ name: '', address: '' })
  const payee = new PayeeName(() => fields.address)
  const found = $derived(payee.answer?.kind === 'found' ? payee.answer : undefined)
  let saved = $state.raw<Contact>()

  async function load() {
    saved = (await ask('contacts.list')).find((contact) => contact.address === address)
    Object.assign(fields, saved)
  }

  async function save() {
    await payee.settle()
    const contact = form.read({
      name: () => readName(fields.name || (found?.name ?? '')),
      address: () => parseAddress(payee.read().text),
    })
    await ask('contacts.save', contact)
    if (saved && saved.address !== contact.address) await remove(saved)
    else back()
  }

  async function remove({ address }: Contact) {
    await ask('contacts.remove', { address })
    back()
  }

  onMount(() => void (address && form.run(load)))
</script>

<Screen title={address ? 'Edit the contact' : 'Add a contact'} {form} action="Save" onsubmit={save}>
  <Field label="Name" maxlength={NAME_LIMIT} bind:value={fields.name} {...form.field('name')} />
  <Field
    label="Address"
    placeholder="Address or ENS name"
    mono
    bind:value={fields.address}
    {...form.field('address')}
  />
  <NameAnswer {payee} {form} field="address" />
  {#if found}<p class="muted small">The contact keeps this address, even if the name later leads elsewhere.</p>{/if}
  {#if saved}<Button variant="danger" onclick={() => form.run(() => remove(saved!))}>Remove the contact</Button>{/if}
</Screen>
