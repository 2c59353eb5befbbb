<script lang="ts">
  import { parseChainId } from '../../../core/input/chain-id.ts'
  import { parseCoin } from '../../../core/input/coin.ts'
  import { parseRpcUrl } from '../../../core/input/rpc-url.ts'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Field from '../../ui/Field.svelte'
  import { errorText } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { NAME_LIMIT, readName } from '../parts/fields.ts'
  import { Form } from '../shell/form.svelte.ts'
  import { back } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'
  import { wallet } from '../shell/wallet.svelte.ts'
  import { chooseNetwork } from './choose-network.ts'

  let props: ScreenProps['network'] = $props()

  const form = new Form()
  const saved = wallet.state.networks.find(({ chainId }) => `${chainId}` === props.chainId)
  const inUse = $derived(saved && saved.chainId === wallet.state.network?.chainId)
  // svelte-ignore state_referenced_locally
  const fields = $state({
    name: saved?.name ?? '',
    rpcUrl: saved?.rpcUrl ?? '',
    chainId: props.chainId ?? '',
    coin: saved?.coin ?? '',
  })

  /** The question whether to replace a network holds only for what was typed when it came up. */
  let clash = $state<{ typed: string; text: string }>()
  const replacing = $derived(clash?.typed === JSON.stringify(fields))

  async function save() {
    const wanted = form.read({
      name: () => readName(fields.name),
      rpcUrl: () => parseRpcUrl(fields.rpcUrl),
      chainId: () => (fields.chainId.trim() ? parseChainId(fields.chainId) : null),
      coin: () => fields.coin.trim() && parseCoin(fields.coin),
    })
    try {
      const { chainId } = await ask('networks.save', { ...wanted, keepExisting: !saved && !replacing })
      await (saved ? finish() : chooseNetwork(chainId, back))
    } catch (error) {
      if ((error as Error).name !== 'NetworkExistsError') throw error
      clash = { typed: JSON.stringify(fields), text: errorText(error) }
    }
  }

  async function remove() {
    await ask('networks.remove', { chainId: saved!.chainId })
    await finish()
  }

  async function finish() {
    await wallet.refresh()
    void wallet.refreshOverview()
    back()
  }
</script>

<Screen
  title={saved ? 'Edit the network' : 'Add a network'}
  {form}
  action={saved ? 'Save' : replacing ? 'Replace it and switch' : 'Add and switch to it'}
  danger={replacing}
  onsubmit={save}
>
  <Field label="Name" maxlength={NAME_LIMIT} bind:value={fields.name} {...form.field('name')} />
  <Field
    label="Node URL"
    placeholder="https://"
    hint="Saving asks this node for its chain id. A node can lie about balances, so use one that you trust."
    bind:value={fields.rpcUrl}
    {...form.field('rpcUrl')}
  />
  <Field
    label={saved ? 'Chain id' : 'Chain id (optional)'}
    readonly={Boolean(saved)}
    hint="A node that serves another chain is refused."
    bind:value={fields.chainId}
    {...form.field('chainId')}
  />
  <Field
    label="Coin (optional)"
    hint="The symbol of the coin that pays for gas. Left empty, it is the usual one of a well-known chain, or else ETH."
    bind:value={fields.coin}
    {...form.field('coin')}
  />
  {#if saved?.preset}
    <Button onclick={() => form.run(remove)}>Reset to the default node</Button>
  {:else if saved && !inUse}
    <Button variant="danger" onclick={() => form.run(remove)}>Remove the network</Button>
  {/if}
  {#snippet beforeAction()}
    {#if clash && replacing}<Notice tone="warning">
        <Untrusted text={clash.text} /> Replace its name and node?
      </Notice>{/if}
  {/snippet}
</Screen>
