<!-- An account that is watched with no key. Its address has no copy button, so that nobody hands it out as their own. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { Result } from '../../../background/api/messages.ts'
  import type { Contact } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import Field from '../../ui/Field.svelte'
  import { errorText } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import Item from '../parts/Item.svelte'
  import { KINDS } from '../parts/kinds.ts'
  import List from '../parts/List.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go, goAfter } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { address }: ScreenProps['watched'] = $props()

  const REFRESH_MS = 8000

  const form = new Form()
  let saved = $state.raw<Contact>()
  let name = $state('')
  let found = $state.raw<Result<'watched.read'>>()
  let problem = $state('')

  async function load() {
    saved = (await ask('watched.list')).find((it) => it.address === address)
    name = saved?.name ?? ''
  }

  async function read() {
    try {
      found = await ask('watched.read', { address })
      problem = ''
    } catch (error) {
      found = undefined
      problem = errorText(error)
    }
  }

  async function rename() {
    await ask('watched.rename', { address, ...form.read({ name: () => readName(name) }) })
    await load()
  }

  async function remove() {
    await ask('watched.remove', { address })
    await goAfter([], 'accounts')
  }

  onMount(() => {
    let open = true
    void form.run(load).then(async () => {
      while (open) {
        if (!document.hidden || !found) await read()
        await new Promise((resolve) => setTimeout(resolve, REFRESH_MS))
      }
    })
    return () => (open = false)
  })
</script>

<Screen
  title="Watched account"
  {form}
  action={saved && name.trim() !== saved.name ? 'Save the name' : undefined}
  onsubmit={rename}
>
  {#if problem}<Notice tone="warning"><Untrusted text={problem} /></Notice>{/if}
  {#if saved}
    <Notice title="Watch only">This wallet has no key of this account. You cannot spend what is paid into it.</Notice>
    <Field label="Name" maxlength={NAME_LIMIT} bind:value={name} {...form.field('name')} />
    <Card>
      <Facts>
        <Fact label="Watched address" stacked><Address value={address} /></Fact>
        <Fact label="Network"><Untrusted text={wallet.network.name} /></Fact>
        {#if found}
          <Fact label="Kind" stacked={!found.version}>
            {found.version
              ? KINDS[found.version]?.name
              : 'Not known yet. Nothing has been sent from it on this network, so it may be an account of either version, or an ordinary address.'}
          </Fact>
          <Fact label="Balance"><Amount value={found.balance} /></Fact>
          {#each found.tokens as { token, balance } (token.address)}
            <Fact label="Token">
              {#if balance === null}
                <Untrusted text={token.symbol} limit={24} /> does not answer
              {:else}
                <Amount value={balance} decimals={token.decimals} symbol={token.symbol} />
              {/if}
            </Fact>
          {/each}
        {/if}
      </Facts>
      {#if !found && !problem}<Spinner label="Reading the chain…" />{/if}
    </Card>
    <List>
      <Item icon="clock" title="History" onclick={() => go('history', { watched: address })}>
        With verdicts, and as CSV
      </Item>
      <Item icon="plus" title="Tokens" onclick={() => go('tokens')}>Added for all accounts on this network</Item>
      <Item icon="eyeShut" title="Stop watching" onclick={() => form.run(remove)} />
    </List>
  {/if}
</Screen>
