<script lang="ts">
  import { bytesToHex } from '@noble/hashes/utils.js'
  import Button from '../../../pages/ui/Button.svelte'
  import Card from '../../../pages/ui/Card.svelte'
  import CopyButton from '../../../pages/ui/CopyButton.svelte'
  import Fact from '../../../pages/ui/Fact.svelte'
  import Facts from '../../../pages/ui/Facts.svelte'
  import { counted } from '../../../pages/ui/format.ts'
  import Select from '../../../pages/ui/Select.svelte'
  import { qdsSizes } from '../../qds/parameters.ts'
  import { blockAt, type QdsVerifier } from '../../qds/protocol.ts'
  import { formatMs } from '../../ui/format.ts'
  import { JobRunner } from '../../ui/job.svelte.ts'
  import JobProgress from '../../ui/JobProgress.svelte'
  import { formatBytes, hexStart } from '../parts/format.ts'
  import Stepper from '../parts/Stepper.svelte'
  import BlockStrip, { type BlockState } from './BlockStrip.svelte'
  import type { Signed } from './signed.ts'
  import Verdict from './Verdict.svelte'

  let { signed }: { signed: Signed } = $props()
  let step = $state(1)
  let position = $state(0)
  let controls = $state<HTMLElement>()
  const again = new JobRunner('playQds')

  const { parameters, keyIds, bob, charlie, key, padded, digest, signature, verdicts, spentKeys } = $derived(
    signed.transcript,
  )
  const sizes = $derived(qdsSizes(parameters))
  const n = $derived(parameters.blocks)
  const simulated = $derived(signed.simulatedMs !== undefined)

  const block = (bytes: Uint8Array, size = sizes.blockBytes) => hexStart(blockAt(bytes, position, size), 48)
  const secret = (bytes: Uint8Array) => (simulated ? block(bytes) : 'Hidden, since imported keys may be real.')
  const idRange = (ids: string[]) =>
    ids.length === 1 ? ids[0] : `${counted(ids.length, 'key')}, ${ids[0]} to ${ids.at(-1)}`

  function holdings(verifier: QdsVerifier, exchanged: boolean): BlockState[] {
    return verifier.blocks.map((held, at) => {
      if (at < n === (verifier === bob)) return 'own'
      return exchanged && held ? 'received' : 'unknown'
    })
  }

  function signAgain() {
    const same = (link: 'bob' | 'charlie') => signed.links[link].filter(({ id }) => keyIds[link].includes(id))
    again.start({
      parameters,
      message: signed.message,
      links: { bob: same('bob'), charlie: same('charlie') },
      usedKeys: spentKeys,
    })
  }

  // The controls stand under the newest step, so following them brings it into view.
  $effect(() => {
    if (step) controls?.scrollIntoView({ block: 'nearest' })
  })
</script>

<Card title="The protocol, step by step">
  <h3>1. Key distribution</h3>
  <p class="prose">
    {#if simulated}
      Two simulated links deliver {formatBytes(parameters.keyBytes)} each, which would take {formatMs(
        signed.simulatedMs!,
      )} ms.
    {:else}
      Each link gives {formatBytes(parameters.keyBytes)} from its container: {idRange(keyIds.bob)} for Bob, and
      {idRange(keyIds.charlie)} for Charlie.
    {/if}
    {#if parameters.expandedKeyBytes}SHAKE256 stretches each key to {formatBytes(parameters.expandedKeyBytes)}.{/if}
    Blocks 1 to {n} are k₁, the key of Alice and Bob. Blocks {n + 1} to {2 * n} are k₂, the key of Alice and Charlie.
  </p>
  <BlockStrip label="Alice" states={bob.blocks.map(() => 'own')} />
  <BlockStrip label="Bob" states={holdings(bob, false)} />
  <BlockStrip label="Charlie" states={holdings(charlie, false)} />

  {#if step >= 2}
    <h3>2. The secret exchange</h3>
    <p class="prose">
      Bob and Charlie each send the other {counted(n / 2, 'block')}, chosen at random. The blocks keep their positions.
      Alice does not learn which they are.
    </p>
    <BlockStrip label="Bob" states={holdings(bob, true)} />
    <BlockStrip label="Charlie" states={holdings(charlie, true)} />
  {/if}

  {#if step >= 3}
    <h3>3. Alice signs</h3>
    <p class="prose">
      She hashes the message of {formatBytes(signed.message.length)} to {formatBytes(sizes.messageDigestBytes)}, adds
      k₁‖k₂ as a one-time pad, and hashes each of the {2 * n} blocks. Those digests are the signature, of
      {formatBytes(signature.length)}. Then she destroys her key.
    </p>
    <div class="fields">
      <Select
        label="Look inside"
        bind:value={position}
        options={bob.blocks.map((_, value) => ({ value, label: `Block ${value + 1}` }))}
      />
    </div>
    <Facts>
      <Fact stacked label="h = {parameters.messageHash}(message)"><code>{block(digest)}</code></Fact>
      <Fact stacked label="k"><code>{secret(key)}</code></Fact>
      <Fact stacked label="c = h ⊕ k"><code>{secret(padded)}</code></Fact>
      <Fact stacked label="S = {parameters.blockHash}(c)">
        <code>{block(signature, parameters.blockDigestBytes)}</code>
      </Fact>
    </Facts>
    <div class="row">
      <CopyButton text={bytesToHex(signature)} label="Copy the signature" />
      <Button small busy={again.running} onclick={signAgain}>Try to sign again with these keys</Button>
    </div>
    <JobProgress job={again} />
  {/if}

  {#if step >= 4}
    <h3>4. Bob verifies</h3>
    <p class="prose">He repeats Alice’s steps for the {1.5 * n} blocks that he holds, and compares.</p>
    <Verdict name="Bob" verdict={verdicts.bob} />
  {/if}

  {#if step >= 5}
    <h3>5. Charlie verifies</h3>
    <p class="prose">Bob forwards the message and the signature. Charlie does the same with his own blocks.</p>
    <Verdict name="Charlie" verdict={verdicts.charlie} />
  {/if}
  <div class="controls" bind:this={controls}><Stepper bind:step count={5} /></div>
</Card>

<style>
  .controls,
  h3:not(:first-of-type) {
    scroll-margin-bottom: 32px;
    padding-top: var(--gap);
    border-top: 1px solid var(--border);
  }
</style>
