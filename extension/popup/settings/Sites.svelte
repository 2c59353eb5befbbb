<script lang="ts">
  import type { Component } from 'svelte'
  import Screen from '../shell/Screen.svelte'

  const [ConnectedSites] = Object.values(
    import.meta.glob<Component>('../../approval/ConnectedSites.svelte', { eager: true, import: 'default' }),
  )
</script>

<Screen title="Connected sites"><ConnectedSites /></Screen>
