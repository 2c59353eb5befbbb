<!-- The notices of the selected account, each with its remedy. -->
<script lang="ts">
  import type { Notice } from '../../../background/api/views.ts'
  import NoticeCard from '../../ui/payment/NoticeCard.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'
  import Remedies from './Remedies.svelte'

  let { except = [] }: { except?: Notice['code'][] } = $props()

  const NO_BACKUP: Notice = {
    code: 'backup',
    text: 'Your recovery phrase cannot restore this account. Its address stays hidden until you have saved a backup file.',
  }
  const NO_CARD: Notice = {
    code: 'card',
    text: 'Your recovery phrase alone cannot find this account. Its address stays hidden until you have saved its account card.',
  }
  const unsaved = $derived(wallet.account.card === 'needed' ? NO_CARD : NO_BACKUP)
  const notices = $derived(wallet.account.address ? (wallet.overview?.notices ?? []) : [unsaved])
</script>

{#each notices.filter(({ code }) => !except.includes(code)) as notice, i (i)}
  <NoticeCard {notice}>
    {#snippet remedies({ code })}<Remedies {code} />{/snippet}
  </NoticeCard>
{/each}
