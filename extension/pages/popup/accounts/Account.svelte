<script lang="ts">
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import Field from '../../ui/Field.svelte'
  import { algorithmsOf, PROTECTIONS } from '../../ui/protection.ts'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import { receivingBar } from '../../ui/receiving.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import Item from '../parts/Item.svelte'
  import { KINDS } from '../parts/kinds.ts'
  import List from '../parts/List.svelte'
  import Notices from '../parts/Notices.svelte'
  import { restoredBy } from '../parts/restored-by.ts'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go, goAfter } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const { account, network, overview } = $derived(wallet)
  const barred = $derived(receivingBar(overview) !== null)
  const form = new Form()
  let name = $state(wallet.account.name)
  const changed = $derived(name.trim() !== account.name)

  async function rename() {
    await ask('accounts.rename', { accountId: account.id, ...form.read({ name: () => readName(name) }) })
    await wallet.refresh()
  }

  async function hide() {
    await ask('accounts.hide', { accountId: account.id, hidden: true })
    await goAfter([], 'accounts')
    await wallet.refresh()
  }
</script>

<Screen title="Account details" {form} action={changed ? 'Save the name' : undefined} onsubmit={rename}>
  <Field label="Name" maxlength={NAME_LIMIT} bind:value={name} {...form.field('name')} />
  <Stale />
  <Notices />
  <Card>
    <Facts>
      {#if account.address}<Fact label={barred ? 'Account (do not pay into it on this network)' : 'Account'} stacked>
          <Address value={account.address} />
        </Fact>{/if}
      <Fact label="Kind">{KINDS[account.version]?.name}</Fact>
      <Fact label="Network"><Untrusted text={network.name} /> (chain {network.chainId})</Fact>
      {#if overview}
        <Fact label="Balance"><Amount value={overview.balance} /></Fact>
        <Fact label="Contract" stacked={!overview.created}>
          {overview.created
            ? 'Active'
            : barred
              ? 'It cannot be created on this network.'
              : 'Not created yet. It can receive already, and your first operation creates it.'}
        </Fact>
        <Fact label="Next nonce">{overview.nonce}</Fact>
        {#if overview.choice}
          <Fact label="Protection on this network" stacked>
            <ProtectionBadge protection={overview.choice.protection} />
            {algorithmsOf(overview.choice, overview.owner)}
            <p class="muted small">{PROTECTIONS[overview.choice.protection].meaning}</p>
          </Fact>
        {/if}
        <Fact label="Fee address (only ECDSA protects it)" stacked><Address value={overview.feeAddress} /></Fact>
        <Fact label="Its balance"><Amount value={overview.feeBalance} /></Fact>
      {/if}
      <Fact label="Restored by">
        {#if account.card && account.phrase && !account.needsBackup}
          {restoredBy(account.phrase)}, and the account card
        {:else}
          {restoredBy((overview?.fromPhrase ?? account.fromPhrase) ? account.phrase : null)}
        {/if}
      </Fact>
    </Facts>
  </Card>
  <List>
    {#if account.address}
      <Item icon="lock" title="Security" onclick={() => go('security')} />
      <Item icon="key" title="Keys" onclick={() => go('keys')} />
      <Item icon="rotate" title="Rotate keys" onclick={() => go('rotate')} />
      {#if account.version === 2}<Item icon="clock" title="Recovery sheet" onclick={() => go('sheet')} />{/if}
      {#if account.version > 1}
        <Item icon="lock" title="Change the owner" onclick={() => go('changeOwner')}>Passkey or hardware wallet</Item>
      {/if}
    {/if}
    {#if account.card}<Item icon="file" title="Account card" onclick={() => go('card')} />{/if}
    {#if wallet.state.accounts.some(({ id, hidden }) => id !== account.id && !hidden)}
      <Item icon="eyeShut" title="Hide this account" onclick={() => form.run(hide)}>
        Its keys, funds and connected sites stay
      </Item>
    {/if}
  </List>
</Screen>
