<!-- An ECDSA key as people bring it. The parent calls `read()` within its form's action. -->
<script lang="ts">
  import type { PrivateKeySource } from '../../../background/api/views.ts'
  import { InputError } from '../../../core/input/errors.ts'
  import { MIB } from '../../../core/input/file-text.ts'
  import { parsePhrase } from '../../../core/input/phrase.ts'
  import { parsePrivateKey } from '../../../core/input/private-key.ts'
  import { KEY_PATHS, PATH_NAMES, type KeyPath } from '../../../core/protocol/paths.ts'
  import Field from '../../ui/Field.svelte'
  import Select from '../../ui/Select.svelte'
  import type { Form } from '../shell/form.svelte.ts'
  import { draft } from '../shell/navigation.svelte.ts'
  import ChooseFile from './ChooseFile.svelte'
  import { required } from './fields.ts'
  import PassphraseField from './PassphraseField.svelte'
  import PasswordField from './PasswordField.svelte'
  import Progress from './Progress.svelte'

  interface Props {
    form: Form
    /** The one that opens a keystore, for its progress. */
    message: 'accounts.create' | 'addresses.import'
    /** Whether the parent goes on to list a phrase's addresses, so that no path is asked for here. */
    picksLater?: boolean
  }

  let { form, message, picksLater }: Props = $props()

  const KINDS = [
    { value: 'privateKey', label: 'Private key' },
    { value: 'keystore', label: 'Keystore file' },
    { value: 'phrase', label: 'Recovery phrase of another wallet' },
  ] as const
  const PATHS = PATH_NAMES.map((value) => ({ value, label: KEY_PATHS[value].name }))

  const chosen = draft({ kind: 'privateKey' as PrivateKeySource['kind'] }, 'keySource')
  const { kind } = $derived(chosen)
  let key = $state('')
  let phrase = $state('')
  let passphrase = $state('')
  let path = $state<KeyPath>('standard')
  let position = $state('1')
  let password = $state('')
  let file: Uint8Array | undefined

  function readIndex() {
    if (/^[1-9]\d{0,8}$/.test(position.trim())) return Number(position) - 1
    throw new InputError('Enter a whole number from 1 up.')
  }

  export function read(): PrivateKeySource {
    if (kind === 'privateKey') return { kind, ...form.read({ text: () => parsePrivateKey(key) }) }
    if (kind === 'phrase')
      return { kind, passphrase, path, ...form.read({ text: () => parsePhrase(phrase), index: readIndex }) }
    return { kind, password, ...form.read({ file: () => required(file, 'Choose the keystore file.') }) }
  }

  function forget() {
    file = undefined
    form.errors = {}
  }
</script>

<Select label="What you have" options={KINDS} bind:value={chosen.kind} onchange={forget} />
{#if kind === 'privateKey'}
  <Field label="Private key" type="password" hint="64 hex digits." bind:value={key} {...form.field('text')} />
{:else if kind === 'phrase'}
  <Field label="Recovery phrase" rows={3} bind:value={phrase} {...form.field('text')} />
  <PassphraseField bind:value={passphrase} />
  {#if !picksLater}<Select label="The other wallet" options={PATHS} bind:value={path} />{/if}
  <Field
    label="Account number"
    inputmode="numeric"
    hint="1 is the first account that the other wallet shows.{picksLater ? ' You pick from this number on.' : ''}"
    bind:value={position}
    {...form.field('index')}
  />
{:else}
  <ChooseFile
    label="Keystore file"
    maxBytes={MIB}
    error={form.errors.file}
    onclear={forget}
    onfile={(bytes) => (file = bytes)}
  />
  <PasswordField {form} label="Keystore password" bind:value={password} />
  {#if form.busy}<Progress {message} label="Opening the keystore…" />{/if}
{/if}
