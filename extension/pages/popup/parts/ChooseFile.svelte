<!-- A file picker. A file dialog would close the toolbar's popup, so there it offers the same screen in a tab. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte'
  import Button from '../../ui/Button.svelte'
  import FilePicker from '../../ui/FilePicker.svelte'
  import { continueInTab } from '../shell/navigation.svelte.ts'
  import { inPopup } from '../shell/page.ts'

  let props: ComponentProps<typeof FilePicker> = $props()
</script>

{#if inPopup}
  <div class="stack tight">
    <span class="label">{props.label}</span>
    <Button icon="external" onclick={continueInTab}>Open a tab to choose a file</Button>
    {#if props.error}<p class="error-text" role="alert">{props.error}</p>{/if}
  </div>
{:else}
  <FilePicker {...props} />
{/if}
