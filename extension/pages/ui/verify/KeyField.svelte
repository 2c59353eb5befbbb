<script lang="ts">
  import { bytesToHex } from 'viem'
  import { parseGivenKey } from '../../../core/chain/verify/index.ts'
  import { MIB } from '../../../core/input/file-text.ts'
  import { parseKeyBytes } from '../../../core/protocol/key-file.ts'
  import Field from '../Field.svelte'
  import FilePicker from '../FilePicker.svelte'
  import type { Session } from './session.svelte.ts'

  let { session }: { session: Session } = $props()
  let open = $state(false)

  $effect(() => {
    if (session.problems.key) open = true
  })

  function load(file: Uint8Array) {
    parseGivenKey(file) // A private key is refused here, before it could show on the screen.
    session.keyText = bytesToHex(parseKeyBytes(file))
  }
</script>

<details bind:open>
  <summary>Compare with a public key {session.keyText.trim() ? '(given)' : '(optional)'}</summary>
  <div class="stack">
    <Field
      label="Public key"
      hint="As the sender's wallet shows it. It stays on this device."
      rows={3}
      mono
      bind:value={session.keyText}
      error={session.problems.key}
    />
    <FilePicker label="Or a saved key file" maxBytes={MIB} onclear={() => (session.keyText = '')} onfile={load} />
  </div>
</details>

<style>
  div {
    padding-top: 8px;
  }
</style>
