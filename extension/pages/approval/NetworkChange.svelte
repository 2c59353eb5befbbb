<!-- The requests that change the wallet's settings and sign nothing. -->
<script lang="ts">
  import type { Review } from '../../background/api/views.ts'
  import Address from '../ui/Address.svelte'
  import Card from '../ui/Card.svelte'
  import Fact from '../ui/Fact.svelte'
  import Facts from '../ui/Facts.svelte'
  import Notice from '../ui/Notice.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import NetworkFact from './NetworkFact.svelte'

  let { review }: { review: Extract<Review, { kind: 'switchChain' | 'addChain' | 'watchAsset' }> } = $props()
</script>

{#if review.kind === 'switchChain'}
  <p class="muted">The wallet and every connected site will then use this network, through the node below.</p>
  <Card>
    <Facts>
      {#if review.from}<NetworkFact label="From" network={review.from} />{/if}
      <NetworkFact label="To" network={review.to} />
      <Fact label="Node" stacked><Untrusted text={review.host} /></Fact>
    </Facts>
  </Card>
{:else if review.kind === 'addChain'}
  <Notice tone="warning" title="The site chose this node">
    It will see your addresses, and could lie about balances and about what a call does. Twofold has not contacted it.
  </Notice>
  <Card>
    <Facts>
      <NetworkFact network={review.network} />
      <Fact label="Coin"><Untrusted text={review.coin} /></Fact>
      <Fact label="Node" stacked><Untrusted text={review.rpcUrl} /></Fact>
    </Facts>
  </Card>
{:else}
  {const { token } = $derived(review)}
  <p class="muted">
    Its balance will be listed in the wallet. Anyone can make a token of any name: check the contract.
  </p>
  <Card>
    <Facts>
      <Fact label="Symbol"><Untrusted text={token.symbol} limit={24} /></Fact>
      {#if token.name}<Fact label="Name"><Untrusted text={token.name} /></Fact>{/if}
      <Fact label="Decimals">{token.decimals}</Fact>
      <Fact label="Contract" stacked><Address value={token.address} /></Fact>
      <NetworkFact network={review.network} />
    </Facts>
  </Card>
{/if}
