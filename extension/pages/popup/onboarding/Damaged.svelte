<script lang="ts">
  import Notice from '../../ui/Notice.svelte'
  import StartOver from './StartOver.svelte'
</script>

<StartOver title="The stored wallet is damaged" first>
  <Notice tone="danger">
    Twofold cannot read what the browser stored. Nothing was overwritten, and no funds moved. Restart the browser first:
    a failing disk or profile sometimes recovers.
  </Notice>
</StartOver>
