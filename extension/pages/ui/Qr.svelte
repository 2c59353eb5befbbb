<script lang="ts">
  import encodeQR from 'qr'

  let { text, label, size = 188 }: { text: string; label: string; size?: number } = $props()

  // Scanners need dark on light, and four modules of margin, in a dark theme too.
  const modules = $derived(encodeQR(text, 'raw', { border: 4 }))
  const path = $derived(modules.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join(''))
</script>

<svg role="img" aria-label={label} viewBox="0 0 {modules.length} {modules.length}" width={size} height={size}>
  <path d={path} />
</svg>

<style>
  svg {
    align-self: center;
    border-radius: 12px;
    background: #fff;
    fill: #000;
    shape-rendering: crispEdges;
  }
</style>
