<!-- Under a field with an ENS name: its address, or what the user must agree to before it is looked up. -->
<script lang="ts">
  import Address from '../../ui/Address.svelte'
  import Button from '../../ui/Button.svelte'
  import Notice from '../../ui/Notice.svelte'
  import Spinner from '../../ui/Spinner.svelte'
  import { Task } from '../../ui/task.svelte.ts'
  import Untrusted from '../../ui/Untrusted.svelte'
  import type { Form } from '../shell/form.svelte.ts'
  import Avatar from './Avatar.svelte'
  import type { PayeeName } from './payee-name.svelte.ts'

  /** `field` is the name of the form's field, whose error may say the same already. */
  let { payee, form, field }: { payee: PayeeName; form: Form; field: string } = $props()
  const { answer } = $derived(payee)
  const agreeing = new Task()

  async function agree() {
    delete form.errors[field]
    await agreeing.run(() => payee.agree())
    form.error = agreeing.error
  }
</script>

{#if answer?.kind === 'found'}
  <div class="found" role="status">
    <Avatar address={answer.address} size={24} />
    <div>
      <strong><Untrusted text={answer.name} limit={255} /></strong>
      <Address value={answer.address} />
    </div>
  </div>
{:else if answer?.kind === 'failed'}
  {#if !form.errors[field]}<p class="error-text" role="alert"><Untrusted text={answer.problem} /></p>{/if}
{:else if answer}
  <Notice>
    {#if answer.kind === 'needs-node'}
      Names are kept on <Untrusted text={answer.network} limit={40} />, which you have not used. Twofold can ask its
      node at <strong><Untrusted text={answer.host} /></strong>, from now on. That node then sees your IP address, the
      names that you enter, and who is in your activity.
    {:else}
      This name is kept outside the chain, at <strong><Untrusted text={answer.hosts.join(' or ')} /></strong>. Asking
      there shows your IP address and the name, and you rely on its answer.
    {/if}
    {#snippet actions()}<Button small busy={agreeing.busy} onclick={agree}>Look it up there</Button>{/snippet}
  </Notice>
{:else if payee.isDue}
  <Spinner label="Looking up the name…" />
{/if}

<style>
  .found {
    --address-size: 0.6875rem;
    display: flex;
    align-items: center;
    gap: 9px;
    padding: 8px 10px;
    border-radius: var(--radius-small);
    background: var(--success-soft);
  }
  .found div {
    display: grid;
    min-width: 0;
  }
</style>
