<script lang="ts">
  /** Without a label it is decoration, for use beside a text that says what is going on. */
  let { label }: { label?: string } = $props()
</script>

{#if label}
  <span class="labelled muted" role="status"><span class="ring"></span>{label}</span>
{:else}
  <span class="ring" aria-hidden="true"></span>
{/if}

<style>
  .labelled {
    display: inline-flex;
    align-items: center;
    gap: 8px;
  }
  .ring {
    display: inline-block;
    flex: none;
    width: 16px;
    height: 16px;
    border: 2px solid currentColor;
    border-right-color: transparent;
    border-radius: 50%;
  }
  @media (prefers-reduced-motion: no-preference) {
    .ring {
      animation: turn 0.9s linear infinite;
    }
  }
  @keyframes turn {
    to {
      rotate: 1turn;
    }
  }
</style>
