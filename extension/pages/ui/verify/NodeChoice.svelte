<!-- Which node to ask. The choice holds for this view only: the wallet stays on its network. -->
<script lang="ts">
  import Field from '../Field.svelte'
  import Select from '../Select.svelte'
  import type { Session } from './session.svelte.ts'

  let { session }: { session: Session } = $props()

  const options = $derived([
    ...(session.choice === null ? [{ value: null, label: 'Choose a network', disabled: true }] : []),
    ...session.networks.map(({ chainId, name }) => ({ value: chainId, label: name })),
    { value: 'other' as const, label: 'Another node…' },
  ])
</script>

{#if session.networks.length > 0}
  <Select label="Network" {options} bind:value={session.choice} error={session.problems.network} />
{/if}
{#if session.choice === 'other'}
  <Field
    label="Node URL"
    inputmode="url"
    placeholder="https://…"
    hint="A node of the payment's network that you trust. It learns the hash, and no other server is asked."
    bind:value={session.rpcUrl}
    error={session.problems.rpcUrl}
  />
{/if}
