<script lang="ts">
  import { onMount } from 'svelte'
  import type { Token } from '../../../background/api/views.ts'
  import { imitated } from '../../../core/chain/imitation.ts'
  import { withMainTokens } from '../../../core/chain/main-tokens.ts'
  import { parseAddress } from '../../../core/input/address.ts'
  import Address from '../../ui/Address.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import Field from '../../ui/Field.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { visibleText } from '../../ui/untrusted.ts'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { back, home } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import FoundTokens from './FoundTokens.svelte'

  let { update }: ScreenProps['tokens'] = $props()

  const form = new Form()
  // svelte-ignore state_referenced_locally
  let text = $state(update ?? '')
  let lookedUp = $state.raw<{ text: string; token: Token }>()
  const found = $derived(lookedUp?.text === text ? lookedUp.token : undefined)

  const added = $derived(wallet.overview?.tokens.map(({ token }) => token) ?? [])
  const isAdded = $derived(added.some(({ address }) => address === found?.address))
  const imitates = $derived(found && imitated(found, withMainTokens(wallet.network.chainId, added), wallet.coin))
  const action = $derived(!found ? 'Look it up' : isAdded ? 'Update the token' : 'Add the token')

  onMount(() => {
    if (update) void form.run(lookUp)
  })

  async function lookUp() {
    lookedUp = { text, token: await ask('tokens.lookUp', form.read({ address: () => parseAddress(text) })) }
  }

  function choose(address: string) {
    text = address
    document.querySelector('main')!.scrollTo(0, 0)
    return form.run(lookUp)
  }

  async function add() {
    await ask('tokens.add', { address: found!.address })
    await wallet.refreshOverview()
    // The payment that led here holds an amount that was read with the wrong decimals.
    if (update) home()
    else back()
  }

  async function remove({ address }: Token) {
    await ask('tokens.remove', { address })
    await wallet.refreshOverview()
  }
</script>

<Screen title="Tokens" {form} {action} danger={!!imitates} onsubmit={found ? add : lookUp}>
  <Field
    label="Token contract"
    mono
    hint="The address of an ERC-20 token on this network."
    bind:value={text}
    {...form.field('address')}
  />
  {#if imitates}
    <Notice tone="danger">
      This is not <Untrusted text={imitates} limit={24} />, though it uses the name. It is probably worthless.
    </Notice>
  {/if}
  {#if found}
    <Card>
      <Facts>
        <Fact label="Symbol"><Untrusted text={found.symbol} limit={64} /></Fact>
        <Fact label="Name"><Untrusted text={found.name} limit={128} /></Fact>
        <Fact label="Decimals">{found.decimals}</Fact>
      </Facts>
      {#if found.decimals === 0}
        <p class="muted small">
          It tells no decimals, or has none, so its amounts are whole numbers of its smallest unit.
        </p>
      {/if}
      <p class="muted small">Anyone can give a token any name. Take its address from a source that you trust.</p>
    </Card>
  {/if}
  {#if wallet.overview?.tokens.length}
    <List title="Added">
      {#each wallet.overview.tokens as { token } (token.address)}
        <Item title={token.symbol}>
          <Address value={token.address} short copy="Copy the address of {visibleText(token.symbol)}" />
          {#snippet action()}
            <Button
              variant="ghost"
              small
              aria-label="Hide {visibleText(token.symbol)}"
              onclick={() => form.run(() => remove(token))}
            >
              Hide
            </Button>
          {/snippet}
        </Item>
      {/each}
    </List>
  {/if}
  {#if !update}<FoundTokens listed={added.map(({ address }) => address)} onchoose={choose} />{/if}
</Screen>
