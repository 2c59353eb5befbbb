<script lang="ts">
  import type { Hex } from 'viem'
  import Button from '../../ui/Button.svelte'
  import Card from '../../ui/Card.svelte'
  import CopyButton from '../../ui/CopyButton.svelte'
  import { saveFile } from '../../ui/save-file.ts'
  import { wallet } from '../shell/wallet.svelte.ts'

  /** A `secret` key is copied or saved but never put on the screen. */
  let { title, about, hex, secret }: { title: string; about: string; hex: Hex; secret?: boolean } = $props()

  const what = $derived(title.toLowerCase())
  const save = () =>
    saveFile(
      `twofold-${wallet.account.address?.slice(0, 8)}-${what.replaceAll(' ', '-')}.txt`,
      `${hex}\n`,
      'text/plain',
    )
</script>

<Card {title}>
  <div class="stack tight">
    <p class="muted small">{about}, {hex.length / 2 - 1} bytes</p>
    <code>{secret ? '•'.repeat(28) : `${hex.slice(0, 26)}…${hex.slice(-8)}`}</code>
  </div>
  <div class="row">
    <CopyButton text={hex} label="Copy {what}" />
    <Button small icon="deposit" aria-label="Save {what}" onclick={save}>Save</Button>
  </div>
</Card>
