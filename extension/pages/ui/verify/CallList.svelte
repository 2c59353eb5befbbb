<script lang="ts">
  import { maxUint256, size } from 'viem'
  import { tokenRequest } from '../../../core/chain/token-calls.ts'
  import type { Call } from '../../../core/protocol/hashes.ts'
  import Address from '../Address.svelte'
  import Amount from '../Amount.svelte'
  import CopyButton from '../CopyButton.svelte'
  import { counted } from '../format.ts'
  import LongList from './LongList.svelte'

  let { calls }: { calls: readonly Call[] } = $props()

  /** ERC-20 and ERC-721 spell `approve` and `transferFrom` alike, so the call alone does not tell which it is. */
  const either = (amount: bigint) => `${amount} units (or, of an NFT collection, #${amount})`
</script>

<LongList label="Calls" items={calls}>
  {#snippet row({ to, value, data })}
    {const request = $derived(tokenRequest(data))}
    <div>
      {#if data === '0x'}
        Send <strong><Amount {value} /></strong> to
      {:else if value > 0n}
        Call, with <strong><Amount {value} /></strong>,
      {:else}
        Call
      {/if}
    </div>
    <div><Address value={to} /></div>
    {#if request?.kind === 'transfer'}
      {const { amount, tokenId, from } = $derived(request)}
      <div>
        to transfer
        <strong>
          {tokenId !== undefined ? `${amount} × NFT #${tokenId}` : from ? either(amount) : `${amount} units`}
        </strong>
        {#if from}from <Address value={from} />{/if} to
      </div>
      <div><Address value={request.to} /></div>
    {:else if request}
      <div>
        {#if request.kind === 'approve'}
          to allow spending <strong>{request.amount === maxUint256 ? 'any amount' : either(request.amount)}</strong> by
        {:else}
          to <strong>{request.approved ? 'grant' : 'withdraw'} the right to move all its NFTs</strong> for
        {/if}
      </div>
      <div><Address value={request.spender} /></div>
    {:else if data !== '0x'}
      <div>
        with {counted(size(data), 'byte')} of data, starting <code>{data.slice(0, 10)}</code>
        <CopyButton compact text={data} label="Copy call data" />
      </div>
    {/if}
  {/snippet}
</LongList>
