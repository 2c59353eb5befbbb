<!-- Text from a user, a chain or a dapp. It cannot reorder, hide or push away what stands around it. -->
<script lang="ts">
  import { revealStart } from './untrusted.ts'

  /** `lines` keeps line breaks, for a message. */
  let { text, limit, lines }: { text: string; limit?: number; lines?: boolean } = $props()
  const revealed = $derived(revealStart(text, limit))
</script>

<!-- prettier-ignore -->
<span><bdi class={{ lines }}>{revealed.text}</bdi>{#if revealed.hidden}<small>hidden characters</small>{/if}{#if revealed.mixedScripts}<small>mixed alphabets</small>{/if}</span>

<style>
  bdi {
    overflow-wrap: anywhere;
  }
  .lines {
    white-space: pre-wrap;
  }
  small {
    display: inline-block;
    margin-left: 4px;
    padding: 0 5px;
    border-radius: 5px;
    background: var(--warning-soft);
    color: var(--warning);
    font: 600 0.6875rem/1.6 var(--font);
    letter-spacing: 0;
    vertical-align: middle;
  }
</style>
