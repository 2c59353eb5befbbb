<script lang="ts">
  import Notice from '../../ui/Notice.svelte'
  import StartOver from './StartOver.svelte'
</script>

<StartOver title="Forgotten password">
  <Notice>
    Nobody can reset the password, but your funds are on the chain. A backup file needs the password that it was saved
    with; the recovery phrase needs none.
  </Notice>
</StartOver>
