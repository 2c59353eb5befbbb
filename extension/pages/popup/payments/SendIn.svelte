<!-- Move in without the old key. It lives in a tab, since the user works in another wallet meanwhile. -->
<script lang="ts">
  import type { Address } from 'viem'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import Field from '../../ui/Field.svelte'
  import { readRecipient } from '../parts/recipient.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import SendInList from './SendInList.svelte'

  let props: ScreenProps['sendIn'] = $props()

  const form = new Form()
  // svelte-ignore state_referenced_locally
  const fields = draft({ from: props.from ?? '' })
  const given = $derived(props.from && attempt(() => readOld(props.from!)))

  function readOld(text: string): Address {
    const address = readRecipient(text)
    if (address !== wallet.account.address) return address
    throw new InputError('That is this account itself. Enter the address in your other wallet.')
  }

  async function look() {
    const { from } = form.read({ from: () => readOld(fields.from) })
    await go(from === wallet.overview?.feeAddress ? 'moveIn' : 'sendIn', { from })
  }
</script>

{#if typeof given === 'string' && given}
  <SendInList from={given as Address} />
{:else}
  <Screen title="Send from your other wallet" {form} action="Continue" onsubmit={look}>
    <p class="muted">
      Twofold lists what the address holds and where to send it, and shows each thing as it arrives. You send it all
      from the other wallet.
    </p>
    <Field
      label="Address in your other wallet"
      placeholder="0x…"
      mono
      data-focus
      bind:value={fields.from}
      {...form.field('from')}
    />
  </Screen>
{/if}
