<script lang="ts">
  import { onDestroy } from 'svelte'
  import { ask } from '../background.ts'
  import Button from '../Button.svelte'
  import Notice from '../Notice.svelte'
  import { Task } from '../task.svelte.ts'
  import { createPasskey, hasPasskeys, signWithPasskey, UNSUPPORTED, type PasskeyOwner } from './passkey.ts'

  let { name, onready }: { name: string; onready: (owner: PasskeyOwner) => void } = $props()

  const task = new Task()
  const leaving = new AbortController()
  /** It is kept if its test fails, so that a second try makes no second passkey. */
  let made = $state.raw<PasskeyOwner>()

  async function enrol() {
    const owner = (made ??= await createPasskey(name, leaving.signal))
    const { id, hash } = await ask('owner.trial', { owner })
    const { signature } = await signWithPasskey(owner, hash, leaving.signal)
    await ask('owner.answer', { id, signature })
    if (!leaving.signal.aborted) onready(owner)
  }

  function startOver() {
    made = undefined
    task.error = ''
  }

  onDestroy(() => leaving.abort())
</script>

{#if hasPasskeys()}
  <div class="stack">
    <p class="muted">
      Your browser asks where to keep the passkey: on this computer, a phone or a security key. One that is not on this
      computer protects you best. It then asks once more, for a test signature that moves nothing.
    </p>
    <p class="muted small">It is listed under “twofold.invalid”. Never delete it while it owns an account.</p>
    {#if task.error}
      <Notice tone="danger">
        {task.error}
        {#snippet actions()}{#if made}<Button small onclick={startOver}>Use another device</Button>{/if}{/snippet}
      </Notice>
    {/if}
    <Button variant="primary" wide icon="key" busy={task.busy} onclick={() => task.run(enrol)}>
      {made ? 'Test the passkey' : 'Create the passkey'}
    </Button>
  </div>
{:else}
  <Notice tone="warning">{UNSUPPORTED}</Notice>
{/if}
