<!-- The points of a curve, and one step on them. A click is a shortcut: the same points are in the lists beside it. -->
<script lang="ts">
  import { formatPoint, reduce } from '../../curve/curve.ts'
  import type { Point, Step } from './lessons.ts'

  let { p, points, step, onpick }: { p: number; points: Point[]; step?: Step; onpick: (point: Point) => void } =
    $props()

  const [LEFT, TOP, SIDE] = [44, 24, 440]
  const across = (x: number) => LEFT + (x / (p - 1)) * SIDE
  const down = (y: number) => TOP + SIDE - (y / (p - 1)) * SIDE

  const tickStep = $derived([1, 2, 5, 10, 20, 50, 100].find((size) => p / size <= 11)!)
  const ticks = $derived(Array.from({ length: Math.ceil(p / tickStep) }, (_, index) => index * tickStep))
  const radius = $derived(p > 250 ? 2 : 3.5)
  const linePoints = $derived.by(() => {
    const line = step?.line
    return line
      ? Array.from({ length: p }, (_, x) => ({ x, y: reduce(line.slope * (x - line.through.x) + line.through.y, p) }))
      : []
  })
  const marked = $derived(step?.marks.map(({ label, point }) => `${label} at ${formatPoint(point)}`).join(', '))

  /** A label goes under its point if an earlier one stands close by. */
  const crowded = ({ x, y }: Point, index: number) =>
    step?.marks.slice(0, index).some(({ point }) => Math.hypot(point.x - x, point.y - y) < p / 16)
</script>

<svg viewBox="0 0 510 506" role="img" aria-label="The {points.length} points of the curve. {marked ?? ''}">
  {#each ticks as tick (tick)}
    <path class="grid" d="M{across(tick)} {TOP}v{SIDE}M{LEFT} {down(tick)}h{SIDE}" />
    <text class="tick" x={across(tick)} y={TOP + SIDE + 20} text-anchor="middle">{tick}</text>
    <text class="tick" x={LEFT - 12} y={down(tick) + 4} text-anchor="end">{tick}</text>
  {/each}
  <text class="tick" x={LEFT + SIDE / 2} y="502" text-anchor="middle">x</text>
  <text class="tick" x="2" y={TOP + SIDE / 2}>y</text>
  <path class="mirror" d="M{LEFT} {down(p / 2)}h{SIDE}" />
  {#if step?.vertical !== undefined}<path class="vertical" d="M{across(step.vertical)} {TOP}v{SIDE}" />{/if}
  {#each linePoints as { x, y } (x)}
    <rect
      class="line"
      x={across(x) - radius * 0.6}
      y={down(y) - radius * 0.6}
      width={radius * 1.2}
      height={radius * 1.2}
    />
  {/each}
  {#each points as point (point.x * p + point.y)}
    <circle
      class="point"
      role="presentation"
      cx={across(point.x)}
      cy={down(point.y)}
      r={radius}
      onclick={() => onpick(point)}
    >
      <title>{formatPoint(point)}</title>
    </circle>
  {/each}
  {#each step?.marks ?? [] as { point, label, role }, index (index)}
    {const right = $derived(point.x < 0.8 * p)}
    {const below = $derived(crowded(point, index))}
    <g class="mark {role}">
      <circle cx={across(point.x)} cy={down(point.y)} r="7" />
      <text
        x={across(point.x) + (right ? 10 : -10)}
        y={down(point.y) + (below ? 20 : -9)}
        text-anchor={right ? 'start' : 'end'}
      >
        {label}
      </text>
    </g>
  {/each}
</svg>

<style>
  svg {
    width: 100%;
    max-width: 38rem;
    font-size: 12px;
  }
  .grid {
    stroke: var(--border);
  }
  .tick {
    fill: var(--muted);
  }
  .mirror,
  .vertical {
    stroke: var(--border-strong);
    stroke-dasharray: 4 4;
  }
  .vertical {
    stroke: var(--success);
  }
  .line {
    fill: var(--warning);
    opacity: 0.75;
  }
  .point {
    fill: var(--accent);
    stroke: transparent;
    stroke-width: 6;
    cursor: pointer;
  }
  .point:hover {
    stroke: var(--accent);
  }
  .mark {
    fill: var(--text);
    pointer-events: none;
  }
  .mark > * {
    stroke: var(--surface);
    stroke-width: 4;
    paint-order: stroke;
    font-size: 15px;
    font-weight: 700;
  }
  .helper {
    fill: var(--warning);
  }
  .result {
    fill: var(--success);
  }
</style>
