<script lang="ts">
  import Card from '../../../ui/Card.svelte'
  import Fact from '../../../ui/Fact.svelte'
  import Facts from '../../../ui/Facts.svelte'
  import Notice from '../../../ui/Notice.svelte'
  import Untrusted from '../../../ui/Untrusted.svelte'
  import type { Ruling } from './rules.ts'

  let { rulings, silent }: { rulings: Ruling[]; silent: string[] } = $props()
</script>

<Card title="Who rules on each network">
  {#each silent as name, i (i)}
    <Notice tone="warning"><Untrusted text={name} /> did not answer, so nothing is known of it.</Notice>
  {/each}
  {#each rulings as { where, keys, owner, sheet, warnings }, i (i)}
    <div class="stack tight" role="group" aria-labelledby="ruling-{i}">
      <h3 id="ruling-{i}"><Untrusted text={where} /></h3>
      <Facts>
        <Fact label="Keys" stacked>{keys}</Fact>
        {#if owner}<Fact label="Owner">{owner}</Fact>{/if}
        {#if sheet}<Fact label="Sheet" stacked={sheet !== 'None'}><Untrusted text={sheet} /></Fact>{/if}
      </Facts>
      {#if warnings.length > 0}<Notice tone="warning">{warnings.join(' ')}</Notice>{/if}
    </div>
  {/each}
  <p class="muted small">
    A change of keys or sheet holds on one network. One that you made from another wallet shows once you have opened
    that network here.
  </p>
</Card>
