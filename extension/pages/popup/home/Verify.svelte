<script lang="ts">
  import Button from '../../ui/Button.svelte'
  import VerifyView from '../../ui/verify/VerifyView.svelte'
  import { openTab } from '../shell/page.ts'
  import Screen from '../shell/Screen.svelte'
  import type { ScreenProps } from '../shell/screens.ts'

  let { hash }: ScreenProps['verify'] = $props()

  const openPage = () => openTab(`verifier/index.html${hash ? `#${hash}` : ''}`)
</script>

<Screen title="Verify a payment">
  {#snippet aside()}
    <Button variant="ghost" icon="external" aria-label="Open in a tab" title="Open in a tab" onclick={openPage} />
  {/snippet}
  <VerifyView {hash} />
</Screen>
