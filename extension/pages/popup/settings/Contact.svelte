<script lang="ts">
  import { onMount } from 'svelte'
  import type { Contact } from '../../../background/api/views.ts'
  import { parseAddress } from '../../../core/input/address.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Field from '../../ui/Field.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'

  let { address }: ScreenProps['contact'] = $props()

  const form = new Form()
  const fields = $state({ name: '', address: '' })
  let saved = $state.raw<Contact>()

  async function load() {
    saved = (await ask('contacts.list')).find((contact) => contact.address === address)
    Object.assign(fields, saved)
  }

  async function save() {
    const contact = form.read({ name: () => readName(fields.name), address: () => parseAddress(fields.address) })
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
  <Field label="Address" mono bind:value={fields.address} {...form.field('address')} />
  {#if saved}<Button variant="danger" onclick={() => form.run(() => remove(saved!))}>Remove the contact</Button>{/if}
</Screen>
