<!-- The switches for what the wallet asks a node only to make its screens easier to read. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { Lookups } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import Card from '../../ui/Card.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import { errorText } from '../../ui/format.ts'
  import { prices } from '../../ui/prices.svelte.ts'
  import { forgetEnsNames } from '../parts/ens.ts'
  import type { Form } from '../shell/form.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { form }: { form: Form } = $props()
  let lookups = $state.raw<Lookups>()

  async function change(to?: Partial<Lookups>) {
    try {
      if (to) await ask('lookups.set', to)
      lookups = await ask('lookups.get')
      await prices.load()
      if (to) forgetEnsNames()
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
    <Checkbox checked={lookups.names} onchange={(event) => change({ names: event.currentTarget.checked })}>
      Show ENS names in the activity
      <span class="muted small">Ethereum's node is asked about those you pay and who pay you.</span>
    </Checkbox>
    <Checkbox checked={lookups.ensNode} onchange={(event) => change({ ensNode: event.currentTarget.checked })}>
      Look names up even if I do not use Ethereum
      <span class="muted small">Its node is otherwise asked only once you have opened that network.</span>
    </Checkbox>
    {#if lookups.ensTestNode !== undefined}
      <Checkbox
        checked={lookups.ensTestNode}
        onchange={(event) => change({ ensTestNode: event.currentTarget.checked })}
      >
        Look test networks' names up on Sepolia
      </Checkbox>
    {/if}
  </Card>
{/if}

<style>
  span {
    display: block;
  }
</style>
