<script lang="ts">
  import type { Result } from '../../../background/api/messages.ts'
  import type { ExportedKey } from '../../../background/api/views.ts'
  import { ask } from '../../ui/background.ts'
  import { errorText } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { OWNER_NAMES } from '../../ui/protection.ts'
  import Spinner from '../../ui/Spinner.svelte'
  import { readPassword } from '../parts/fields.ts'
  import PasswordField from '../parts/PasswordField.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import KeyCard from './KeyCard.svelte'

  const accountId = wallet.account.id
  const owner = $derived(wallet.overview?.owner)
  const form = new Form()
  let password = $state('')
  let secret = $state.raw<Result<'accounts.privateKey'>>()

  const FORMATS = { tlv: 'TLV', raw: 'raw', account: 'with every key that has ruled the account' }
  const about = ({ algorithm, format }: ExportedKey) => `${algorithm}, ${FORMATS[format]}`

  async function reveal() {
    secret = await ask('accounts.privateKey', { accountId, ...form.read({ password: () => readPassword(password) }) })
    password = ''
  }
</script>

<Screen title="Keys" {form} action={secret || owner ? undefined : 'Export the private keys'} onsubmit={reveal}>
  {#await ask('accounts.publicKey', { accountId })}
    <Spinner label="Reading the keys in force…" />
  {:then exported}
    <KeyCard title="Public key" about={about(exported)} hex={exported.key} />
  {:catch error}
    <Notice tone="danger">{errorText(error)}</Notice>
  {/await}
  {#if secret}
    <Notice tone="warning">Whoever has the private key has your funds. A saved key is not encrypted.</Notice>
    <KeyCard title="Private key" about={about(secret)} hex={secret.key} secret />
    {#if secret.ownerKey !== secret.key}
      <KeyCard title="Fee address key" about="ECDSA, as other wallets import it" hex={secret.ownerKey} secret />
    {/if}
  {:else if owner}
    <p class="muted small">
      The owner's key is in your {OWNER_NAMES[owner]}, and never leaves it. So there is no private key to export. The
      backup file holds the rest.
    </p>
  {:else}
    <p class="muted small">Anyone may have the public key: with it, the verifier checks that a payment is yours.</p>
    <PasswordField {form} hint="Needed for the private keys." bind:value={password} />
  {/if}
</Screen>
