<!-- The two steps of every new sheet: putting it on paper, and typing it back from there. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte'
  import type { SheetText } from '../../../background/api/views.ts'
  import Button from '../../ui/Button.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import Paper from './Paper.svelte'
  import SheetFields from './SheetFields.svelte'
  import { readTyped } from './typed.ts'

  interface Props {
    paper: ComponentProps<typeof Paper>
    /** Null while the sheet is shown. */
    typed: SheetText | null
    action: string
    onback: () => void
    ontyped: (sheet: SheetText) => Promise<void>
  }

  let { paper, typed = $bindable(), action, onback, ontyped }: Props = $props()
  const form = new Form()
  /** What was typed is still there after another look at the sheet. */
  let begun: SheetText = { phrase: '', code: '' }

  function lookAgain() {
    begun = typed!
    typed = null
  }
</script>

{#if typed}
  <Screen
    title="Check the sheet"
    {form}
    {action}
    onback={lookAgain}
    onsubmit={() => ontyped(readTyped(form, typed!, paper.sheet))}
  >
    <p class="muted">Type it from your paper. Twofold keeps no copy, so this is the last chance to find a slip.</p>
    <SheetFields {form} bind:value={typed} />
  </Screen>
{:else}
  <Screen title="Your recovery sheet" action="I have it on paper" {onback} onsubmit={() => (typed = begun)}>
    <p class="muted">
      Print it, or copy it by hand, and keep it apart from your recovery phrase. Do not save it as a file. It is gone
      when you close this tab.
    </p>
    <Paper {...paper} />
    {#snippet beforeAction()}<Button wide icon="file" onclick={() => print()}>Print</Button>{/snippet}
  </Screen>
{/if}
