<script lang="ts">
  import logo from './logo.svg'

  let { size = 28 }: { size?: number } = $props()
</script>

<img src={logo} alt="" width={size} height={size} />
