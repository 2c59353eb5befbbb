<!-- A row of the outbox on its own. -->
<script lang="ts">
  import type { EntryView } from '../../../background/api/views.ts'
  import { lineOfEntry } from './feed.ts'
  import FeedItem from './FeedItem.svelte'

  let { entry, nameOf }: { entry: EntryView; nameOf: (address: string) => string | undefined } = $props()
</script>

<FeedItem line={lineOfEntry(entry.summary.from, entry)} {nameOf} />
