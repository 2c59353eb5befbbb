<!-- The addresses that other wallets derive from a phrase. Those that hold something come first. -->
<script lang="ts">
  import type { Address } from 'viem'
  import type { PhraseAddress, PrivateKeySource } from '../../../background/api/views.ts'
  import { formatAmountShort } from '../../../core/input/amount.ts'
  import { KEY_PATHS, PATH_NAMES } from '../../../core/protocol/paths.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import { shortHex } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import Item from '../parts/Item.svelte'
  import List from '../parts/List.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  interface Props {
    source: PrivateKeySource & { kind: 'phrase' }
    onpick: (address: Address) => void
    onback: () => void
  }

  let { source, onpick, onback }: Props = $props()

  const form = new Form()
  let all = $state.raw<PhraseAddress[]>([])
  // The first address of Ledger Live is also the first of the standard path.
  const held = $derived(
    all.filter(
      (it) => (it.balance > 0n || it.tokens.length > 0) && all.find(({ address }) => address === it.address) === it,
    ),
  )

  async function readMore() {
    const from = (all.at(-1)?.index ?? source.index - 1) + 1
    all = [...all, ...(await ask('addresses.ofPhrase', { text: source.text, passphrase: source.passphrase, from }))]
  }
  void form.run(readMore)

  async function pick({ path, index }: PhraseAddress) {
    onpick((await ask('addresses.import', { source: { ...source, path, index } })).address)
  }
</script>

{#snippet rows(addresses: PhraseAddress[])}
  {#each addresses as it (`${it.path}/${it.index}`)}
    <Item title={shortHex(it.address)} onclick={() => form.run(() => pick(it))}>
      Account {it.index + 1}, {KEY_PATHS[it.path].at(it.index)}
      {#snippet value()}
        <span>{formatAmountShort(it.balance)} {wallet.coin}</span>
        {#if it.tokens.length > 0}
          <span class="muted small">
            and <Untrusted text={it.tokens.map(({ symbol }) => symbol).join(', ')} limit={18} />
          </span>
        {/if}
      {/snippet}
    </Item>
  {/each}
{/snippet}

<Screen title="Choose the address" {form} {onback}>
  {#if held.length > 0}
    <List title="With funds">{@render rows(held)}</List>
  {:else if all.length > 0}
    <Notice>
      None of these holds {wallet.coin} or a known token on <Untrusted text={wallet.network.name} />. Check the network
      and the passphrase: a wrong or missing one gives other addresses.
    </Notice>
  {/if}
  {#if all.length > 0}
    {#each PATH_NAMES as path (path)}
      <List title={KEY_PATHS[path].name}>{@render rows(all.filter((it) => it.path === path))}</List>
    {/each}
  {:else if form.busy}
    <Spinner label="Asking the node…" />
  {/if}
  {#snippet footer()}
    <Button wide busy={form.busy} onclick={() => form.run(readMore)}>
      {all.length === 0 && form.error ? 'Try again' : 'Show more addresses'}
    </Button>
  {/snippet}
</Screen>
