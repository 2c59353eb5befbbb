<script lang="ts">
  import type { Address as EthereumAddress } from 'viem'
  import type { Result } from '../../../background/api/messages.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Checkbox from '../../ui/Checkbox.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  interface Props {
    from: EthereumAddress
    leave: Record<string, boolean>
    onback: () => void
  }

  let { from, leave = $bindable(), onback }: Props = $props()

  const reading = new Task()
  let holdings = $state.raw<Result<'addresses.holdings'>>()
  const read = () => reading.run(async () => (holdings = await ask('addresses.holdings', { address: from })))
  void read()

  const held = $derived(holdings?.tokens.filter(({ balance }) => balance > 0n) ?? [])
  const tokens = $derived(held.map(({ token }) => token.address).filter((address) => !leave[address]))
  const eth = $derived(Boolean(holdings?.balance) && !leave.ETH)
</script>

<Screen
  title="Choose what to move"
  {onback}
  action="Review"
  disabled={!eth && tokens.length === 0}
  onsubmit={() => go('review', { intent: { kind: 'moveIn', from, tokens, eth } })}
>
  <Card title="From">
    <Address value={from} />
    {#if holdings}
      {#if holdings.balance > 0n}
        <Checkbox bind:checked={() => !leave.ETH, (on) => (leave.ETH = !on)}>
          <Amount value={holdings.balance} />
          <div class="muted small">Less the fees. A part goes to your fee address if it lacks gas.</div>
        </Checkbox>
      {/if}
      {#each held as { token, balance } (token.address)}
        <Checkbox bind:checked={() => !leave[token.address], (on) => (leave[token.address] = !on)}>
          <Amount value={balance} decimals={token.decimals} symbol={token.symbol} />
        </Checkbox>
      {/each}
      {#if holdings.balance === 0n && held.length === 0}<p>
          It holds no {wallet.coin} and none of your tokens on this network.
        </p>{/if}
    {:else if reading.busy}
      <Spinner label="Asking the node…" />
    {/if}
  </Card>
  {#if reading.error}
    <Notice tone="danger">
      {reading.error}
      {#snippet actions()}<Button small onclick={read}>Try again</Button>{/snippet}
    </Notice>
  {/if}
  <Notice>
    Only tokens that you have added are listed. Add the others before the {wallet.coin} leaves, since moving them takes gas.
    NFTs stay where they are.
    {#snippet actions()}<Button small onclick={() => go('tokens')}>Add a token</Button>{/snippet}
  </Notice>
</Screen>
