<!-- A site's origin, never shortened. Browsers give other alphabets as punycode, so none can imitate Latin. -->
<script lang="ts">
  let { origin }: { origin: string } = $props()
  const [, scheme, host] = $derived(/^(\w+:\/\/)?(.*)$/.exec(origin)!)
</script>

<span class="origin"><span class="muted">{scheme}</span><strong>{host}</strong></span>

<style>
  .origin {
    min-width: 0;
    overflow-wrap: anywhere;
  }
</style>
