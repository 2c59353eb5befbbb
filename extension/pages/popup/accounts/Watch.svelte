<script lang="ts">
  import { parseAddress } from '../../../core/input/address.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, goAfter } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'

  const form = new Form()
  const fields = draft({ name: '', address: '' })

  async function add() {
    const watched = form.read({ name: () => readName(fields.name), address: () => parseAddress(fields.address) })
    await ask('watched.add', watched)
    await goAfter(['accounts'], 'watched', { address: watched.address })
  }
</script>

<Screen title="Watch an address" {form} action="Watch it" onsubmit={add}>
  <p class="muted">
    See the balances and the history of any Twofold account. The wallet gets no key of it, so it cannot send from it.
  </p>
  <Field label="Name" maxlength={NAME_LIMIT} bind:value={fields.name} {...form.field('name')} />
  <Field label="Account address" mono bind:value={fields.address} {...form.field('address')} />
</Screen>
