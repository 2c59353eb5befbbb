<script lang="ts">
  import Badge from '../../../pages/ui/Badge.svelte'
  import { counted } from '../../../pages/ui/format.ts'
  import type { QdsVerdict } from '../../qds/protocol.ts'
  import BlockStrip from './BlockStrip.svelte'

  let { name, verdict }: { name: string; verdict: QdsVerdict } = $props()
</script>

<BlockStrip label="{name}’s check" states={verdict.checks} />
<p class="row">
  <Badge tone={verdict.accepted ? 'success' : 'danger'} icon={verdict.accepted ? 'check' : 'close'}>
    {`${name} ${verdict.accepted ? 'accepts' : 'rejects'}`}
  </Badge>
  <span class="muted small">{counted(verdict.mismatches, 'wrong block')}; he tolerates {verdict.tolerates}.</span>
</p>
