<!-- A notice from the background. Its text may quote a token or a contract. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Notice as NoticeView } from '../../../background/api/views.ts'
  import Address from '../Address.svelte'
  import Notice from '../Notice.svelte'
  import Untrusted from '../Untrusted.svelte'

  interface Props {
    notice: NoticeView
    /** Whether it stands in the way of confirming. */
    blocks?: boolean
    remedies?: Snippet<[NoticeView]>
  }

  let { notice, blocks, remedies }: Props = $props()

  const grave = $derived(blocks || ['lookalike', 'burn', 'will-fail', 'unknown-keys'].includes(notice.code))
  const mild = $derived(['first-send', 'queued', 'stays'].includes(notice.code))
</script>

<Notice tone={grave ? 'danger' : mild ? 'info' : 'warning'}>
  <Untrusted text={notice.text} />
  {#if notice.addresses}
    {const [recipient, known] = $derived(notice.addresses)}
    <dl>
      <dt>You entered</dt>
      <dd><Address value={recipient} unlike={known} /></dd>
      <dt>You know</dt>
      <dd><Address value={known} unlike={recipient} /></dd>
    </dl>
  {/if}
  {#snippet actions()}{@render remedies?.(notice)}{/snippet}
</Notice>

<style>
  dl {
    --address-size: 0.72rem;
    margin: 8px 0 0 -28px;
    padding: 2px 8px 8px;
    border-radius: 8px;
    background: var(--surface);
  }
  dt {
    margin-top: 6px;
    font-weight: 600;
  }
</style>
