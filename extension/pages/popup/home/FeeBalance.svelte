<script lang="ts">
  import type { Overview } from '../../../background/api/views.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import ProtectionBadge from '../../ui/ProtectionBadge.svelte'
  import Faucet from '../parts/Faucet.svelte'
  import { go } from '../shell/navigation.svelte.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  let { overview }: { overview: Overview } = $props()
  const tokens = $derived(overview.tokens.flatMap(({ token, feeBalance }) => (feeBalance ? { token, feeBalance } : [])))
</script>

<Card>
  <div class="stack tight" role="group" aria-label="Fee address">
    <div class="row spread">
      <h2>Fee address</h2>
      <strong><Amount value={overview.feeBalance} short /></strong>
    </div>
    {#each tokens as { token, feeBalance } (token.address)}
      <strong class="token"><Amount value={feeBalance} decimals={token.decimals} symbol={token.symbol} short /></strong>
    {/each}
    <div class="row spread muted small">
      <Address value={overview.feeAddress} short copy="Copy fee address" />
      <ProtectionBadge protection={null} />
    </div>
    <p class="muted small">
      It pays for gas{wallet.account.version === 1 ? '' : ', and the account repays it'}. Only ECDSA protects it.
    </p>
    <div class="row buttons">
      <Button small onclick={() => go('refill')}>Refill</Button>
      {#if tokens.length > 0}<Button small onclick={() => go('moveIn', { from: overview.feeAddress })}>
          Move tokens in
        </Button>{/if}
      <Faucet small />
    </div>
  </div>
</Card>
{#each overview.leftBehind ?? [] as { address, tokens } (address)}
  <Card>
    <div class="stack tight" role="group" aria-label="Other fee address">
      <h2>On another fee address of this account</h2>
      {#each tokens as { token, balance } (token.address)}
        <strong class="token"><Amount value={balance} decimals={token.decimals} symbol={token.symbol} short /></strong>
      {/each}
      <div class="row spread muted small">
        <Address value={address} short copy="Copy this address" />
        <ProtectionBadge protection={null} />
      </div>
      <div class="row buttons"><Button small onclick={() => go('moveIn', { from: address })}>Move them in</Button></div>
    </div>
  </Card>
{/each}

<style>
  .tight {
    gap: 2px;
  }
  h2 {
    font-size: inherit;
  }
  .token {
    text-align: right;
  }
  .buttons {
    margin-top: 8px;
  }
</style>
