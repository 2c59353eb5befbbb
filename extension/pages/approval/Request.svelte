<!-- One request, from its review to the decision. It is mounted afresh for each. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import type { Address } from 'viem'
  import type { FeeChoice, RequestView, Review, WalletState } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import Button from '../ui/Button.svelte'
  import { provideChain } from '../ui/chain.ts'
  import { provideCoin } from '../ui/coin.ts'
  import Notice from '../ui/Notice.svelte'
  import HighFeeBox from '../ui/payment/HighFeeBox.svelte'
  import NoticeCard from '../ui/payment/NoticeCard.svelte'
  import { hasHighFee } from '../ui/payment/repayment.ts'
  import { prices } from '../ui/prices.svelte.ts'
  import Spinner from '../ui/Spinner.svelte'
  import { Task } from '../ui/task.svelte.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import Calls from './Calls.svelte'
  import Connect from './Connect.svelte'
  import Fee from './Fee.svelte'
  import Frame from './Frame.svelte'
  import { clickGuard } from './guard.svelte.ts'
  import Message from './Message.svelte'
  import NetworkChange from './NetworkChange.svelte'
  import ReceivingCheck from './ReceivingCheck.svelte'
  import Remedy from './Remedy.svelte'
  import Summary from './Summary.svelte'
  import TypedData from './TypedData.svelte'
  import { watchBlocked } from './watch.ts'
  import { wordsFor } from './words.ts'

  interface Props {
    request: RequestView
    queue: RequestView[]
    wallet: WalletState
    refresh: () => Promise<void>
  }

  let { request, queue, wallet, refresh }: Props = $props()

  const reading = new Task()
  const approving = new Task()
  let review = $state.raw<Review>()
  let accountIds = $state<string[]>([])
  let payer = $state<Address>()
  /** Null while a custom fee is being typed. */
  let speed = $state.raw<FeeChoice | null>('normal')
  let accepted = $state<string | null>(null)

  // A request is tied to its own network, which need not be the chosen one any more.
  provideCoin(() => (review && 'signer' in review ? review.signer.coin : 'ETH'))

  const chainId = $derived(review?.kind === 'calls' ? review.preview.network.chainId : undefined)
  provideChain(() => chainId)
  $effect(() => (chainId === undefined ? undefined : prices.follow(chainId)))

  const guard = clickGuard(() => review)
  const [title, verb] = $derived(wordsFor(request, review))
  const preview = $derived(review?.kind === 'calls' && !review.blocker ? review.preview : undefined)
  const acceptHighFee = $derived(accepted === preview?.id)
  const incomplete = $derived(
    preview ? hasHighFee(preview) && !acceptHighFee : review?.kind === 'connect' && accountIds.length === 0,
  )
  const ready = $derived(review && !review.blocker && !incomplete && !reading.busy && speed !== null && guard.open)

  async function read(): Promise<boolean> {
    const chosen = speed
    if (chosen === null) return true
    approving.error = ''
    await reading.run(async () => {
      review = await ask('dapps.review', { id: request.id, payer, speed: chosen })
      if (review.kind === 'connect') accountIds = review.accountIds
    })
    if (reading.error) review = undefined
    // A failed review takes the fields of a half-typed fee with it.
    if (!review) speed ??= 'normal'
    return speed === chosen ? review !== undefined : read()
  }

  const approve = () =>
    approving.run(async () => {
      const previewId = preview?.id
      await ask('dapps.approve', { id: request.id, accountIds: $state.snapshot(accountIds), previewId, acceptHighFee })
      await refresh()
    })

  onMount(() => {
    void read()
    // Only a review that cannot be confirmed is replaced unasked, and the guard then pauses before a click counts.
    return watchBlocked({
      isBlocked: () => !document.hidden && !reading.busy && (!review || review.blocker !== null),
      look: () => ask('dapps.circumstances', { id: request.id, payer }),
      read,
    })
  })
</script>

<Frame {request} {queue} {refresh} {title} error={approving.error}>
  {#if reading.error}
    <Notice tone="danger">
      <Untrusted text={reading.error} />
      {#snippet actions()}<Button small onclick={read}>Try again</Button>{/snippet}
    </Notice>
  {:else if review}
    {#if approving.error && review.kind === 'calls'}<Button onclick={read}>Review it afresh</Button>{/if}
    {#if review.blocker}
      <NoticeCard notice={review.blocker} blocks>
        {#snippet remedies(notice)}
          <Remedy {notice} review={review!} {wallet} />
          <Button small busy={reading.busy} onclick={read}>Check again</Button>
        {/snippet}
      </NoticeCard>
    {/if}
    {#each review.warnings as notice, i (i)}<NoticeCard {notice} />{/each}
    {#if review.kind === 'connect'}
      {#if !review.blocker && review.accountIds[0]}<ReceivingCheck accountId={review.accountIds[0]} />{/if}
      <Connect
        accounts={wallet.accounts.filter(({ id, hidden }) => !hidden || accountIds.includes(id))}
        bind:accountIds
      />
    {:else if review.kind === 'message'}
      <Message {review} />
    {:else if review.kind === 'typedData'}
      <TypedData {review} />
    {:else if review.kind === 'calls'}
      <Calls {review} />
      <Fee
        preview={review.preview}
        mayChoose={review.preview.network.chainId === wallet.network?.chainId}
        busy={reading.busy}
        bind:speed={() => speed, (chosen) => ((speed = chosen), reading.busy || read())}
        onpayer={(chosen) => ((payer = chosen), read())}
      />
    {:else}
      <NetworkChange {review} />
    {/if}
  {:else}
    <Spinner label="Checking the request…" />
  {/if}
  {#snippet summary()}
    {#if review && 'signer' in review}
      <Summary signer={review.signer} {preview} />
    {/if}
    {#if preview}<HighFeeBox {preview} bind:accepted />{/if}
  {/snippet}
  {#snippet action()}
    <Button variant="primary" wide disabled={!ready} busy={approving.busy} onclick={approve}>{verb}</Button>
  {/snippet}
</Frame>
