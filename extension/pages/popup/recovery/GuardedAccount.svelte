<!-- A new account whose address commits to a recovery sheet, and perhaps to a passkey or a hardware wallet. -->
<script lang="ts">
  import type { NewGuardedAccount, OutsideOwner, SheetText } from '../../../background/api/views.ts'
  import { DEFAULT_CHOICE } from '../../../core/protocol/choice.ts'
  import { DELAY_DAYS } from '../../../core/protocol/recovery-delay.ts'
  import { ask } from '../../ui/background.ts'
  import Field from '../../ui/Field.svelte'
  import EnrolOwner from '../../ui/owner/EnrolOwner.svelte'
  import { nextAccountName, showAdded } from '../accounts/added.ts'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import Options from '../parts/Options.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { readDays } from './delay.ts'
  import DelayField from './DelayField.svelte'
  import { inMemory } from './memory.svelte.ts'
  import NewSheet from './NewSheet.svelte'

  const OWNERS = [
    {
      value: 'passkey',
      label: 'A passkey',
      hint: 'On a phone, a security key or this computer. Each payment asks for it.',
    },
    { value: 'hardware', label: 'A hardware wallet', hint: 'One that signs by QR code. It shows each payment.' },
    {
      value: 'vault',
      label: 'This wallet',
      hint: 'No second device. Your recovery phrase is then enough for a thief.',
    },
  ] as const

  const form = new Form()
  const held = inMemory(
    {
      step: 'terms' as 'terms' | 'owner' | 'sheet',
      name: nextAccountName(),
      kind: 'passkey' as (typeof OWNERS)[number]['value'],
      days: `${DELAY_DAYS.usual}`,
      owner: undefined as OutsideOwner | undefined,
      sheet: null as SheetText | null,
      typed: null as SheetText | null,
    },
    { outlastsLock: true },
  )

  function wanted(): NewGuardedAccount {
    const { name, days } = form.read({ name: () => readName(held.name), days: () => readDays(held.days) })
    const owner = held.owner?.kind === held.kind ? $state.snapshot(held.owner) : undefined
    return { name, algorithm: DEFAULT_CHOICE.algorithm, owner, delayDays: days }
  }

  async function proceed() {
    const account = wanted()
    if (held.kind !== 'vault' && !account.owner) return void (held.step = 'owner')
    const phrase = held.sheet?.phrase ?? (await ask('wallet.newPhrase'))
    const { code } = await ask('recovery.sheetForNew', { account, phrase })
    Object.assign(held, { sheet: { phrase, code }, typed: null, step: 'sheet' })
  }

  function enrolled(owner: OutsideOwner) {
    Object.assign(held, { owner, step: 'terms' })
    void form.run(proceed)
  }

  const create = async (sheet: SheetText) =>
    showAdded(await ask('recovery.createAccount', { account: wanted(), sheet }))
</script>

{#if held.step === 'sheet' && held.sheet}
  <NewSheet
    paper={{ sheet: held.sheet, days: readDays(held.days), name: held.name }}
    action="Create the account"
    bind:typed={held.typed}
    onback={() => (held.step = 'terms')}
    ontyped={create}
  />
{:else if held.step === 'owner' && held.kind !== 'vault'}
  <Screen
    title={held.kind === 'passkey' ? 'Make the passkey' : 'Pair the hardware wallet'}
    onback={() => (held.step = 'terms')}
  >
    <EnrolOwner kind={held.kind} name={held.name.trim()} onready={enrolled} />
  </Screen>
{:else}
  <Screen title="New guarded account" {form} action="Continue" onsubmit={proceed}>
    <p class="muted">
      A recovery sheet on paper brings it back if you lose a key. With a second device, a stolen computer moves nothing.
      Both hold on every network.
    </p>
    <Field label="Name" maxlength={NAME_LIMIT} bind:value={held.name} {...form.field('name')} />
    <Options legend="What signs beside the post-quantum key" options={OWNERS} bind:value={held.kind} />
    <DelayField {form} bind:value={held.days} />
  </Screen>
{/if}
