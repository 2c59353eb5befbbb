<!-- What a search for accounts found on the current network. -->
<script lang="ts">
  import type { Address as EthereumAddress } from 'viem'
  import type { SearchResult } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import { counted } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import { algorithmsOf } from '../../ui/protection.ts'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { KINDS } from '../parts/kinds.ts'
  import type { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { showAdded } from './added.ts'

  let { result, form }: { result: SearchResult; form: Form } = $props()

  const { found, added = 0, ordinary = 0, doubtful = [] } = $derived(result)
  const hasPassphrase = $derived(wallet.state.accounts.some(({ phrase }) => phrase?.hasPassphrase))
  const add = (address: EthereumAddress) =>
    form.run(async () => showAdded(await ask('accounts.addByAddress', { address })))
</script>

<Notice tone={found ? 'success' : 'info'}>
  Found {found ? counted(found, 'account') : 'no account'} of your phrase in use on
  <Untrusted text={wallet.network.name} />.
  {#if added}{added} {added === 1 ? 'was' : 'were'} added to the list.{:else if found}None was missing from the list.{/if}
</Notice>
{#if ordinary}
  <Notice>
    The phrase also has {ordinary === 1 ? 'a used address' : `${ordinary} used addresses`} with no account that it can restore.
    That is an address of another wallet, or the fee address of an account in your backup file.
    {#snippet actions()}<Button small onclick={() => go('moveIn')}>Move in</Button>{/snippet}
  </Notice>
{/if}
{#if doubtful.length > 0}
  <details>
    <summary>Not added: {counted(doubtful.length, 'account')} that never sent</summary>
    <div class="stack">
      <Notice tone="warning">
        A stranger can pay into a weaker account of your phrase, to lure you into using it. Add one only if you remember
        making it.
      </Notice>
      {#each doubtful as { address, version, choice, balance } (address)}
        <Card>
          <Address value={address} />
          <div><ProtectionBadge protection={choice.protection} /> {algorithmsOf(choice)}</div>
          <div class="muted small">{KINDS[version]?.name}</div>
          <div class="row spread">
            <Amount value={balance} short />
            <Button small onclick={() => add(address)}>I made it: add it</Button>
          </div>
        </Card>
      {/each}
    </div>
  </details>
{/if}
<p class="muted">
  Missing one? Search again on the network where you used it, or add it by its address. Falcon, MAYO, SNOVA and imported
  keys come back only from a backup file. A guarded or recovered account needs its account card.
  {#if hasPassphrase && !found}A mistyped passphrase gives another, empty wallet.{/if}
</p>
<Button onclick={() => go('fromCard')}>Add from a card</Button>
