<script lang="ts">
  import type { SheetText } from '../../../background/api/views.ts'
  import Field from '../../ui/Field.svelte'
  import type { Form } from '../shell/form.svelte.ts'

  let { form, value = $bindable() }: { form: Form; value: SheetText } = $props()
</script>

<Field
  label="The sheet's words"
  rows={5}
  hint="All 24, in order. Four letters of each will do."
  bind:value={value.phrase}
  {...form.field('phrase')}
/>
<Field
  label="The sheet's code"
  rows={5}
  mono
  hint="Spaces and capitals do not matter."
  bind:value={value.code}
  {...form.field('code')}
/>
