<!-- The verifier, for the popup and for the full page. It needs no wallet and no unlocking. -->
<script lang="ts">
  import { tick, untrack } from 'svelte'
  import { MAX_EVIDENCE_BYTES } from '../../../core/chain/verify/evidence.ts'
  import Button from '../Button.svelte'
  import Field from '../Field.svelte'
  import FilePicker from '../FilePicker.svelte'
  import Notice from '../Notice.svelte'
  import KeyField from './KeyField.svelte'
  import NodeChoice from './NodeChoice.svelte'
  import { offline, OFFLINE_HINTS } from './offline.svelte.ts'
  import ReportView from './ReportView.svelte'
  import { Session } from './session.svelte.ts'

  /** With a `hash`, and a network chosen in the wallet, it checks at once. */
  let { hash }: { hash?: string } = $props()

  const session = new Session()
  let form: HTMLFormElement
  const byHash = $derived(session.source === 'node')

  $effect(() => {
    const given = hash
    untrack(() => session.start(given))
  })

  function forgetFile() {
    session.clear()
    session.evidence = null
  }

  function switchSource() {
    forgetFile()
    session.source = byHash ? 'file' : 'node'
  }

  async function askAnotherNode() {
    session.clear()
    session.choice = 'other'
    await tick()
    form.querySelector<HTMLInputElement>('input[inputmode=url]')?.focus()
  }

  /** After a file, no node is asked until the reader has seen which one it is. */
  function follow(other: string) {
    const hadNode = byHash
    forgetFile()
    session.source = 'node'
    session.hash = other
    if (hadNode) session.verify()
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (session.ready) session.verify()
  }
</script>

<div class="stack">
  <form bind:this={form} class="stack" novalidate onsubmit={submit} oninput={() => session.clear()}>
    {#if byHash}
      <Field
        label="Transaction hash"
        placeholder="0x…, or a block explorer's link"
        mono
        bind:value={session.hash}
        error={session.problems.hash}
      />
      <NodeChoice {session} />
    {:else}
      <FilePicker
        label="Evidence file"
        hint="A file that this verifier saved. No node is asked. {OFFLINE_HINTS[offline.state]}"
        maxBytes={MAX_EVIDENCE_BYTES}
        onclear={forgetFile}
        onfile={(bytes) => session.openEvidence(bytes)}
      />
    {/if}
    <KeyField {session} />
    <Button type="submit" variant="primary" wide busy={session.busy || !session.ready}>Verify</Button>
    <Button variant="ghost" small icon={byHash ? 'file' : 'search'} onclick={switchSource}>
      {byHash ? 'Open an evidence file' : 'Verify a transaction hash'}
    </Button>
  </form>
  {#if session.problems.other}<Notice tone="danger">{session.problems.other}</Notice>{/if}
  {#if session.report}<ReportView report={session.report} onothernode={askAnotherNode} onfollow={follow} />{/if}
</div>
