<!-- Opens the screen that mends a blocker, for the request's account and network and not for the selected ones. -->
<script lang="ts">
  import type { Notice, Review, WalletState } from '../../background/api/views.ts'
  import { ask } from '../ui/background.ts'
  import Button from '../ui/Button.svelte'
  import { openTab } from '../ui/tabs.ts'
  import { Task } from '../ui/task.svelte.ts'
  import Untrusted from '../ui/Untrusted.svelte'
  import { REMEDIES } from './words.ts'

  let { notice, review, wallet }: { notice: Notice; review: Review; wallet: WalletState } = $props()

  const opening = new Task()
  const signer = $derived('signer' in review ? review.signer : null)
  const remedy = $derived(REMEDIES[notice.code])

  async function open(screen: string) {
    if (!signer) return openTab(`popup/index.html#${screen}`)
    const { accountId } = signer
    const { chainId } = signer.network
    await ask('accounts.select', { accountId })
    await ask('networks.select', { chainId })
    const to = notice.code === 'fee' && review.kind === 'calls' && review.preview.fee?.payer
    const query = to ? `?${new URLSearchParams({ to, accountId, chainId: `${chainId}` })}` : ''
    await openTab(`popup/index.html#${screen}${query}`)
  }
</script>

{#if remedy}
  {#if signer && (signer.accountId !== wallet.selectedId || signer.network.chainId !== wallet.network?.chainId)}
    <p class="small">
      “{remedy[0]}” switches the wallet to <Untrusted text={signer.name} limit={24} /> on
      <Untrusted text={signer.network.name} limit={24} />.
    </p>
  {/if}
  <Button small busy={opening.busy} onclick={() => opening.run(() => open(remedy[1]))}>{remedy[0]}</Button>
  {#if opening.error}<p class="error-text" role="alert">{opening.error}</p>{/if}
{/if}

<style>
  p {
    width: 100%;
  }
</style>
