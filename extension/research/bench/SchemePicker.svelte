<script lang="ts">
  import Button from '../../pages/ui/Button.svelte'
  import Checkbox from '../../pages/ui/Checkbox.svelte'
  import { CONTENDERS } from '../schemes/catalogue.ts'
  import type { Contender } from '../schemes/contender.ts'
  import { shortName } from './names.ts'

  let { chosen = $bindable(), onchange }: { chosen: string[]; onchange: () => void } = $props()

  const families = [...new Set(CONTENDERS.map(({ family }) => family))].map((name) => ({
    name,
    members: CONTENDERS.filter(({ family }) => family === name),
  }))

  function choose(wanted: (contender: Contender) => boolean) {
    chosen = CONTENDERS.filter(wanted).map(({ id }) => id)
    onchange()
  }
</script>

<div class="row">
  <span class="label">Schemes</span>
  <Button small onclick={() => choose(({ keygenSeconds }) => !keygenSeconds)}>All but RSA</Button>
  <Button small onclick={() => choose(() => false)}>None</Button>
</div>
<div>
  {#each families as { name, members } (name)}
    <details>
      <summary>
        {name} <span class="muted">{members.filter(({ id }) => chosen.includes(id)).length} of {members.length}</span>
      </summary>
      <div role="group" aria-label={name}>
        {#each members as member (member.id)}
          <Checkbox
            value={member.id}
            bind:checked={
              () => chosen.includes(member.id),
              (on) => choose(({ id }) => (id === member.id ? !!on : chosen.includes(id)))
            }
          >
            {shortName(member.algorithm)}
            <span class="muted small">
              {member.implementation}{member.keygenSeconds ? '; a key takes minutes' : ''}
            </span>
          </Checkbox>
        {/each}
      </div>
    </details>
  {/each}
</div>

<style>
  [role='group'] {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    gap: 8px 14px;
    padding: 6px 0 12px 14px;
  }
  .small {
    display: block;
  }
</style>
