<script lang="ts">
  import { parseAddress } from '../../../core/input/address.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import Progress from '../parts/Progress.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { showAdded } from './added.ts'

  const form = new Form()
  let text = $state('')

  async function add() {
    await showAdded(await ask('accounts.addByAddress', form.read({ address: () => parseAddress(text) })))
  }
</script>

<Screen title="Add by address" {form} action="Find the account" onsubmit={add}>
  <p class="muted">
    The search misses an account of your phrase that has never sent anything, if it holds only tokens or has weaker keys
    than the usual ones. Its address brings it back.
  </p>
  <Field label="Account address" mono bind:value={text} {...form.field('address')} />
  {#if form.busy}<Progress message="accounts.addByAddress" label="Trying the keys of your phrases…" />{/if}
</Screen>
