<script lang="ts">
  import Notice from '../../ui/Notice.svelte'
  import Screen from './Screen.svelte'
  import { wallet } from './wallet.svelte.ts'
</script>

<Screen title="The wallet does not answer" first>
  <Notice tone="danger">{wallet.unreachable}</Notice>
  <p class="muted">Nothing was changed. This page keeps trying. If that does not help, restart the browser.</p>
</Screen>
