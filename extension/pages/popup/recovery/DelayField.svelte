<script lang="ts">
  import { DELAY_DAYS } from '../../../core/protocol/recovery-delay.ts'
  import Field from '../../ui/Field.svelte'
  import type { Form } from '../shell/form.svelte.ts'

  let { form, value = $bindable() }: { form: Form; value: string } = $props()
</script>

<Field
  label="Delay in days"
  inputmode="numeric"
  hint="At least {DELAY_DAYS.least}. It is your time to stop someone else who uses the sheet, and your wait if you need it. Look at Twofold more often than that."
  bind:value
  {...form.field('days')}
/>
