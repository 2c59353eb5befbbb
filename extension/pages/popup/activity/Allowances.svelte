<script lang="ts">
  import type { Result } from '../../../background/api/messages.ts'
  import type { Allowance } from '../../../background/api/views.ts'
  import { PERMIT2 } from '../../../core/chain/permit2.ts'
  import Address from '../../ui/Address.svelte'
  import Amount from '../../ui/Amount.svelte'
  import { ask } from '../../ui/background.ts'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import Fact from '../../ui/Fact.svelte'
  import Facts from '../../ui/Facts.svelte'
  import { dateAndTime } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  /** Dapps ask for 2^256 - 1, or 2^160 - 1 in Permit2, and some tokens count it down. */
  const UNLIMITED = 2n ** 159n
  /** The year 10000, in seconds. */
  const NEVER = 253_402_300_800

  const form = new Form()
  let found = $state.raw<Result<'tokens.allowances'>>()

  const read = async () => (found = await ask('tokens.allowances', { accountId: wallet.account.id }))
  void form.run(read)

  const scopeOf = ({ amount, permit2 }: Allowance) => (permit2 ? 'permit2' : amount === 'all' ? 'all' : 'amount')

  function revoke(allowance: Allowance) {
    const { token, spender } = allowance
    return go('review', { intent: { kind: 'revoke', contract: token.address, spender, scope: scopeOf(allowance) } })
  }
</script>

<Screen
  title="Allowances"
  {form}
  action={form.error || found?.complete === false ? 'Keep reading' : undefined}
  onsubmit={read}
>
  <p class="muted">
    A spender can take these tokens from the account with no further signature, whatever its protection.
  </p>
  {#if found?.complete === false}
    <Notice tone="warning">
      Not the whole chain has been read, so there may be more.
      {#if found.problem}<Untrusted text={found.problem} />{/if}
      {#snippet actions()}
        {#if found?.problem}
          <Button small onclick={() => go('network', { chainId: `${wallet.network.chainId}` })}>
            Use another node
          </Button>
        {/if}
      {/snippet}
    </Notice>
  {/if}
  {#each found?.allowances ?? [] as allowance (`${allowance.token.address}/${allowance.spender}/${scopeOf(allowance)}`)}
    {const { token, spender, amount, permit2 } = $derived(allowance)}
    <Card>
      <div class="row spread">
        <h2>
          {#if amount === 'all' || amount >= UNLIMITED}
            {amount === 'all' ? 'Every NFT of' : 'Unlimited'} <Untrusted text={token.symbol || token.name} limit={24} />
          {:else}
            <Amount value={amount} decimals={token.decimals} symbol={token.symbol} />
          {/if}
        </h2>
        <Button small variant="danger" onclick={() => revoke(allowance)}>Revoke</Button>
      </div>
      <Facts>
        <Fact label="Spender" stacked>
          <Address value={spender} />
          {#if spender === PERMIT2}
            <p class="muted small">
              This is Permit2. It passes the token on to spenders that you allow there, or give a signed permit.
            </p>
          {/if}
        </Fact>
        {#if permit2}
          <Fact label="Through Permit2">
            {permit2.until < NEVER ? `Until ${dateAndTime(permit2.until * 1000)}` : 'With no end'}
          </Fact>
        {/if}
        <Fact label="Token contract" stacked><Address value={token.address} /></Fact>
      </Facts>
    </Card>
  {:else}
    {#if found?.complete}
      <Notice tone="success">No allowance was found on this network.</Notice>
    {:else if form.busy}
      <Spinner label="Reading the chain…" />
    {/if}
  {/each}
</Screen>
