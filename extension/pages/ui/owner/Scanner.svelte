<!-- Reads a UR with the camera, which is on only while this is shown. No picture leaves the page. -->
<script lang="ts">
  import decodeQR from 'qr/decode.js'
  import { onMount } from 'svelte'
  import { TwofoldError } from '../../../core/base/errors.ts'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import { createUrReader, type Ur } from '../../../core/protocol/airgap/ur.ts'

  let { ondone }: { ondone: (result: Ur | Error) => void } = $props()

  const PAUSE_MS = 50
  const NO_CAMERA =
    'The camera cannot be used: there is none, it is busy, or it is blocked for Twofold. Allow it in the browser, or paste the code.'

  let video: HTMLVideoElement
  let status = $state("Hold the device's code up to the camera.")
  let stream: MediaStream | undefined
  let isShown = true

  function codeInView(): string | null {
    const { videoWidth: width, videoHeight: height } = video
    try {
      const picture = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
      picture.drawImage(video, 0, 0)
      return decodeQR(picture.getImageData(0, 0, width, height))
    } catch {
      return null // There is no picture yet, or no code in it.
    }
  }

  async function scan(): Promise<Ur | undefined> {
    stream = await navigator.mediaDevices.getUserMedia({ video: { width: { ideal: 1280 } } })
    if (isShown) video.srcObject = stream
    const read = createUrReader()
    for (; isShown; await new Promise((resolve) => setTimeout(resolve, PAUSE_MS))) {
      const text = codeInView()
      if (text === null) continue
      const result = attempt(() => read(text))
      if (result instanceof InputError) status = result.message
      else if (typeof result === 'number') status = `Hold it still: ${Math.round(result * 100)}% read.`
      else return result
    }
    return undefined
  }

  const release = () => stream?.getTracks().forEach((track) => track.stop())

  onMount(() => {
    video.scrollIntoView({ block: 'center' })
    void scan()
      .catch((cause) => new TwofoldError(NO_CAMERA, { cause }))
      .then((result) => {
        release()
        if (result && isShown) ondone(result)
      })
    return () => {
      isShown = false
      release()
    }
  })
</script>

<video bind:this={video} autoplay muted playsinline aria-label="What the camera sees"></video>
<p class="muted small" role="status">{status}</p>

<style>
  video {
    width: 100%;
    aspect-ratio: 4 / 3;
    border-radius: 12px;
    background: #000;
    object-fit: cover;
    transform: scaleX(-1);
  }
</style>
