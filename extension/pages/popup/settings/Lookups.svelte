<!-- The switches for what the wallet asks a node only to make its screens easier to read. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { Lookups } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Card from '../../ui/Card.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import { errorText } from '../../ui/format.ts'
  import { prices } from '../../ui/prices.svelte.ts'
  import type { Form } from '../shell/form.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { form }: { form: Form } = $props()
  let lookups = $state.raw<Lookups>()

  async function change(to?: Partial<Lookups>) {
    try {
      if (to) await ask('lookups.set', to)
      lookups = await ask('lookups.get')
      await prices.load()
      if (to?.prices) void wallet.refreshOverview()
    } catch (error) {
      form.error = errorText(error)
    }
  }

  onMount(() => void change())
</script>

{#if lookups}
  <Card>
    <Checkbox checked={lookups.prices} onchange={(event) => change({ prices: event.currentTarget.checked })}>
      Show values in US dollars
      <span class="muted small">From Chainlink's price feeds, read through your node.</span>
    </Checkbox>
  </Card>
{/if}

<style>
  span {
    display: block;
  }
</style>
