<script lang="ts">
  import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
  import Address from '../../../pages/ui/Address.svelte'
  import Fact from '../../../pages/ui/Fact.svelte'
  import Facts from '../../../pages/ui/Facts.svelte'
  import Field from '../../../pages/ui/Field.svelte'
  import { counted } from '../../../pages/ui/format.ts'
  import Notice from '../../../pages/ui/Notice.svelte'
  import DataTable from '../../ui/DataTable.svelte'
  import { JobRunner } from '../../ui/job.svelte.ts'
  import Experiment from '../parts/Experiment.svelte'
  import { formatBytes, hexStart } from '../parts/format.ts'
  import NumberField from '../parts/NumberField.svelte'

  let signers = $state(3)
  let text = $state('We all agree.')
  const job = new JobRunner('playMusig')
</script>

<Experiment
  title="Watch one session"
  action="Sign together"
  {job}
  inputs={[signers, text]}
  onrun={() => job.start({ message: utf8ToBytes(text), signers })}
>
  {#snippet about()}
    Each signer publishes a pair of nonces in the first round, and a partial signature in the second. The keys are made
    for this session and thrown away.
  {/snippet}
  {#snippet choices()}
    <div class="fields">
      <NumberField label="Signers" bind:value={signers} />
      <Field label="Text to sign" bind:value={text} />
    </div>
  {/snippet}
  {#if job.result}
    {const { publicKeys, publicNonces, partialSignatures, aggregateKey, signature, valid } = $derived(job.result)}
    <Notice tone={valid ? 'success' : 'danger'}>
      {counted(publicKeys.length, 'signer')} made one signature of {formatBytes(signature.length)}. It
      {valid ? 'verifies' : 'does not verify'} as plain BIP-340.
    </Notice>
    <DataTable
      caption="What each signer publishes"
      rows={[...publicKeys.keys()]}
      columns={[
        { label: 'Signer', value: (signer) => signer + 1, numeric: false },
        { label: 'Public key (33 bytes)', value: (signer) => hexStart(publicKeys[signer]!, 12) },
        { label: 'Round 1: nonces (66 bytes)', value: (signer) => hexStart(publicNonces[signer]!, 12) },
        { label: 'Round 2: partial signature (32 bytes)', value: (signer) => hexStart(partialSignatures[signer]!, 12) },
      ]}
    />
    <Facts>
      <Fact label="Joint key" stacked><Address value={bytesToHex(aggregateKey)} copy="Copy the joint key" /></Fact>
      <Fact label="Signature" stacked><Address value={bytesToHex(signature)} copy="Copy the signature" /></Fact>
    </Facts>
  {/if}
</Experiment>
