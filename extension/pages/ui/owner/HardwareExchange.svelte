<!-- Shows a request to a hardware wallet and takes its answer. If the owner's path is not known, it pairs first. -->
<script lang="ts">
  import type { Hex, TypedDataDefinition } from 'viem'
  import { InputError } from '../../../core/input/errors.ts'
  import { ownersOf, type HardwareOwner } from '../../../core/protocol/airgap/pairing.ts'
  import { signatureOf, signRequest } from '../../../core/protocol/airgap/signing.ts'
  import type { Ur } from '../../../core/protocol/airgap/ur.ts'
  import Address from '../Address.svelte'
  import Card from '../Card.svelte'
  import UrCode from './UrCode.svelte'
  import UrInput from './UrInput.svelte'

  interface Props {
    id: string
    owner: HardwareOwner
    typed: TypedDataDefinition
    /** What it throws is shown, and another answer can be given. */
    onanswer: (answer: { signature: Hex; found?: HardwareOwner }) => Promise<void>
  }

  let { id, owner, typed, onanswer }: Props = $props()

  const SEARCHED = 50

  let found = $state.raw<HardwareOwner>()
  const { path, ...rest } = $derived(found ?? owner)

  function pair(ur: Ur) {
    found = ownersOf(ur, SEARCHED).find(({ address }) => address === owner.address)
    if (!found)
      throw new InputError("This account's owner is not among the addresses of that code. Is it the right device?")
  }
</script>

{#if path}
  <Card title="1. Scan this with the device"><UrCode ur={signRequest(id, { ...rest, path }, typed)} /></Card>
  <Card title="2. Sign there, and bring its answer">
    <UrInput what="answer" onread={(ur) => onanswer({ signature: signatureOf(ur, id), found })} />
  </Card>
{:else}
  <Card title="Pair the device again">
    <p class="muted small">
      A restored wallet knows the owner's address, but not where the device keeps it. On the device, choose to connect
      to MetaMask or another Ethereum wallet.
    </p>
    <Address value={owner.address} />
    <UrInput what="pairing code" onread={pair} />
  </Card>
{/if}
