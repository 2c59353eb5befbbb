<script lang="ts">
  import type { SpendingRight } from '../../background/api/views.ts'
  import Notice from '../ui/Notice.svelte'
  import Untrusted from '../ui/Untrusted.svelte'
  import AssetAmount from './AssetAmount.svelte'
  import FieldList from './FieldList.svelte'
  import { moment } from './words.ts'

  let { rights, whose = 'your' }: { rights: SpendingRight[]; whose?: string } = $props()
</script>

{#each rights as right, i (i)}
  {const { limit, token, until } = $derived(right)}
  {const boundless = $derived(typeof limit === 'string')}
  <Notice tone={boundless ? 'danger' : 'warning'} title={boundless ? 'Unlimited spending right' : 'Spending right'}>
    <div class="stack tight">
      <p>
        The spender can take
        <strong>
          {#if typeof limit === 'string'}
            {limit === 'all' ? 'every one of' : 'all'}
            {whose}
            <Untrusted text={token?.symbol ?? 'tokens of this contract'} limit={24} />
          {:else if 'tokenId' in limit}
            <AssetAmount asset={right} amount={1n} tokenId={limit.tokenId} />
          {:else}
            up to <AssetAmount asset={right} amount={limit.amount} />
          {/if}
        </strong>
        without asking you again, until {until === null ? 'you revoke it' : moment(until)}.
      </p>
      <FieldList
        fields={[
          { name: 'Spender', value: right.spender },
          { name: 'Token', value: right.contract },
        ]}
      />
    </div>
  </Notice>
{/each}
