<script lang="ts">
  import ConnectedSites from '../../ui/ConnectedSites.svelte'
  import Screen from '../shell/Screen.svelte'
</script>

<Screen title="Connected sites"><ConnectedSites /></Screen>
