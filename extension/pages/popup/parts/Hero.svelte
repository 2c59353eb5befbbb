<!-- The logo and title of a screen that has no title bar. -->
<script lang="ts">
  import Logo from '../../ui/Logo.svelte'

  let { title, lead }: { title: string; lead: string } = $props()
</script>

<div class="stack">
  <Logo size={60} />
  <h1 tabindex="-1">{title}</h1>
  <p class="muted">{lead}</p>
</div>

<style>
  div {
    flex: none;
    align-items: center;
    gap: 10px;
    padding: clamp(28px, 9dvh, 84px) 28px 22px;
    text-align: center;
  }
  h1 {
    margin-top: 6px;
  }
</style>
