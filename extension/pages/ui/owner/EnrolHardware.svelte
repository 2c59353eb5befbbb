<script lang="ts">
  import type { Hex } from 'viem'
  import type { OwnerAskView } from '../../../background/api/views.ts'
  import { ownersOf, type HardwareOwner } from '../../../core/protocol/airgap/pairing.ts'
  import type { Ur } from '../../../core/protocol/airgap/ur.ts'
  import Address from '../Address.svelte'
  import { ask } from '../background.ts'
  import Button from '../Button.svelte'
  import { shortHex } from '../format.ts'
  import Notice from '../Notice.svelte'
  import Select from '../Select.svelte'
  import { Task } from '../task.svelte.ts'
  import HardwareExchange from './HardwareExchange.svelte'
  import UrInput from './UrInput.svelte'

  let { onready }: { onready: (owner: HardwareOwner) => void } = $props()

  const OFFERED = 10

  const task = new Task()
  let owners = $state.raw<HardwareOwner[]>([])
  let index = $state(0)
  let trial = $state.raw<OwnerAskView>()
  const owner = $derived(owners[index])
  const options = $derived(
    owners.map(({ address, path }, value) => ({ value, label: `${shortHex(address)}, ${path}` })),
  )

  function pair(ur: Ur) {
    owners = ownersOf(ur, OFFERED)
    index = 0
  }

  const startTrial = () => task.run(async () => (trial = await ask('owner.trial', { owner: owner! })))

  async function answer({ signature }: { signature: Hex }) {
    const tried = owner!
    await ask('owner.answer', { id: trial!.id, signature })
    onready(tried)
  }
</script>

<div class="stack">
  {#if !owner}
    <Notice tone="warning">
      This is for devices that sign by QR code (ERC-4527), such as Keystone. It was tested against Keystone's software
      library only: no real device was tried. Begin with a small amount.
    </Notice>
    <p class="muted">
      On the device, choose to connect to MetaMask or another Ethereum wallet. It shows a pairing code.
    </p>
    <UrInput what="pairing code" onread={pair} />
  {:else if !trial}
    <Select label="Address on the device" {options} bind:value={index} />
    <Address value={owner.address} />
    <p class="muted small">Check that the device shows this address. It only signs, and needs no funds.</p>
    {#if task.error}<Notice tone="danger">{task.error}</Notice>{/if}
    <Button variant="primary" wide busy={task.busy} onclick={startTrial}>Use this address</Button>
    <Button variant="ghost" small onclick={() => (owners = [])}>Pair another device</Button>
  {:else}
    <p class="muted">The device now makes a test signature, which moves nothing.</p>
    <HardwareExchange id={trial.id} typed={trial.typed} {owner} onanswer={answer} />
    <Button variant="ghost" small onclick={() => (trial = undefined)}>Choose another address</Button>
  {/if}
</div>
