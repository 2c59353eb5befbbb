<!-- Makes a passkey or pairs a hardware wallet, and has it sign once. It needs a tab: the toolbar's popup would close. -->
<script lang="ts">
  import type { OutsideOwner } from '../../../background/api/views.ts'
  import Spinner from '../Spinner.svelte'
  import EnrolPasskey from './EnrolPasskey.svelte'

  interface Props {
    kind: OutsideOwner['kind']
    /** The account's name, under which the passkey is listed. */
    name: string
    onready: (owner: OutsideOwner) => void
  }

  let { kind, name, onready }: Props = $props()
</script>

{#if kind === 'passkey'}
  <EnrolPasskey {name} {onready} />
{:else}
  {#await import('./EnrolHardware.svelte')}
    <Spinner label="Loading…" />
  {:then { default: EnrolHardware }}
    <EnrolHardware {onready} />
  {/await}
{/if}
