<script lang="ts">
  import { utf8ToBytes } from '@noble/hashes/utils.js'
  import Field from '../../../pages/ui/Field.svelte'
  import FilePicker from '../../../pages/ui/FilePicker.svelte'
  import Notice from '../../../pages/ui/Notice.svelte'
  import Select from '../../../pages/ui/Select.svelte'
  import { linkMilliseconds, paperLinkBitsPerSecond, simulatedQkdKey, type QkdLinks } from '../../qds/keys.ts'
  import { paperQdsParameters, qdsLimits, qdsSizes } from '../../qds/parameters.ts'
  import { JobRunner } from '../../ui/job.svelte.ts'
  import { attempt } from '../parts/attempt.ts'
  import Experiment from '../parts/Experiment.svelte'
  import { formatBytes } from '../parts/format.ts'
  import NumberField from '../parts/NumberField.svelte'
  import Attacks from './Attacks.svelte'
  import KeyFiles from './KeyFiles.svelte'
  import ParameterFields from './ParameterFields.svelte'
  import Presets from './Presets.svelte'
  import type { Signed } from './signed.ts'
  import Steps from './Steps.svelte'
  import { spendKeys, usedKeys } from './used-keys.ts'

  let parameters = $state({ ...paperQdsParameters })
  let keySource = $state<'simulated' | 'files'>('simulated')
  let kilobits = $state(paperLinkBitsPerSecond / 1000)
  let files = $state.raw<Partial<QkdLinks>>({})
  let used = $state.raw(usedKeys())
  let messageSource = $state<'text' | 'file'>('text')
  let text = $state('Pay Bob 10 euros.')
  let file = $state.raw<{ bytes: Uint8Array; name: string }>()

  const job = new JobRunner('playQds')
  let signed = $state.raw<Signed>()
  let problem = $state<string>()
  let forgetful = $state(false)

  function gather(): Omit<Signed, 'transcript'> {
    qdsSizes(parameters)
    if (messageSource === 'file' && !file) throw new Error('Choose the file to sign.')
    const message = messageSource === 'file' ? { message: file!.bytes } : { message: utf8ToBytes(text), text }
    if (keySource === 'simulated') {
      const links = { bob: [simulatedQkdKey(parameters.keyBytes)], charlie: [simulatedQkdKey(parameters.keyBytes)] }
      return { ...message, links, simulatedMs: linkMilliseconds(parameters.keyBytes, 1000 * kilobits) }
    }
    if (!files.bob || !files.charlie) throw new Error('Choose a key container for each of the two links.')
    return { ...message, links: { bob: files.bob, charlie: files.charlie } }
  }

  async function sign() {
    job.reset()
    signed = undefined
    const { value: input, error } = attempt(gather)
    problem = error
    if (!input) return
    const transcript = await job.start({ parameters, message: input.message, links: input.links, usedKeys: usedKeys() })
    if (!transcript) return
    if (input.simulatedMs === undefined) {
      problem = attempt(() => (forgetful = !spendKeys(transcript.spentKeys))).error
      used = usedKeys()
    }
    if (!problem) signed = { ...input, transcript }
  }
</script>

<Experiment
  title="Sign with Q-DS"
  action="Distribute keys and sign"
  {job}
  inputs={[parameters, keySource, kilobits, files, messageSource, text, file]}
  onforget={() => (signed = problem = undefined)}
  onrun={sign}
>
  {#snippet about()}
    Alice shares one key from quantum key distribution (QKD) with Bob and another with Charlie. The two swap half their
    key blocks in secret, so each can check her signature and neither can make it.
  {/snippet}
  {#snippet choices()}
    <div class="pair">
      <div class="stack">
        <Select
          label="Keys"
          bind:value={keySource}
          options={[
            { value: 'simulated', label: 'A simulated QKD link' },
            { value: 'files', label: 'ETSI GS QKD 014 key containers' },
          ]}
        />
        {#if keySource === 'simulated'}
          <NumberField
            label="Key rate (kbit/s)"
            hint="Nothing here is quantum: the browser draws the keys, and the rate gives the time that a link would need."
            decimal
            bind:value={kilobits}
          />
        {/if}
        <div class="stack" hidden={keySource !== 'files'}><KeyFiles bind:files {used} /></div>
      </div>
      <div class="stack">
        <Select
          label="Message"
          bind:value={messageSource}
          options={[
            { value: 'text', label: 'A text' },
            { value: 'file', label: 'A file' },
          ]}
        />
        {#if messageSource === 'text'}<Field label="Text to sign" rows={2} bind:value={text} />{/if}
        <div hidden={messageSource !== 'file'}>
          <FilePicker
            label="File to sign"
            hint={file ? formatBytes(file.bytes.length) : 'It stays on this machine.'}
            maxBytes={qdsLimits.messageBytes}
            onfile={(bytes, name) => (file = { bytes, name })}
            onclear={() => (file = undefined)}
          />
        </div>
      </div>
    </div>
    <Presets bind:parameters />
  {/snippet}
  {#snippet settings()}<ParameterFields bind:parameters />{/snippet}
  {#if problem}<Notice tone="danger">{problem}</Notice>{/if}
  {#if forgetful}
    <Notice tone="warning">
      This browser cannot store which keys were used, and will forget it when the page closes. Delete the key files.
    </Notice>
  {/if}
</Experiment>

{#if signed}
  <Steps {signed} />
  <Attacks {signed} />
{/if}
