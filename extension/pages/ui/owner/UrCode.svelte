<!-- A UR as one QR code, or as a series of them if it is long. -->
<script lang="ts">
  import { partCount, urText, type Ur } from '../../../core/protocol/airgap/ur.ts'
  import CopyButton from '../CopyButton.svelte'
  import Qr from '../Qr.svelte'

  let { ur }: { ur: Ur } = $props()

  const FRAME_MS = 200

  const isSeries = $derived(partCount(ur) > 1)
  let frame = $state(1)

  $effect(() => {
    if (!isSeries) return
    const timer = setInterval(() => frame++, FRAME_MS)
    return () => clearInterval(timer)
  })
</script>

<Qr text={urText(ur, frame)} label="The request, as a QR code" size={300} />
<div class="row spread">
  <span class="muted small">{isSeries ? 'It changes: hold the device still.' : ''}</span>
  <CopyButton text={urText(ur)} label="Copy as text" />
</div>
