<!-- A colour for telling accounts apart at a glance. It proves nothing about an address. -->
<script lang="ts">
  let { address, size = 32 }: { address: string | null; size?: number } = $props()

  const hue = (from: number) => parseInt(address?.slice(from, from + 4) ?? '0', 16) % 360
  const colour = (from: number, lightness: number) => `hsl(${hue(from)} ${address ? 70 : 0}% ${lightness}%)`
</script>

<span style:width="{size}px" style:background="linear-gradient(135deg, {colour(14, 68)}, {colour(22, 48)})"></span>

<style>
  span {
    flex: none;
    aspect-ratio: 1;
    border-radius: 50%;
  }
</style>
