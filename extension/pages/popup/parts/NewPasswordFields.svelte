<script lang="ts">
  import { MIN_PASSWORD_LENGTH } from '../../../core/input/password.ts'
  import Field from '../../ui/Field.svelte'
  import type { Form } from '../shell/form.svelte.ts'
  import type { NewPassword } from './fields.ts'

  let { form, value = $bindable() }: { form: Form; value: NewPassword } = $props()
  const secret = { type: 'password', autocomplete: 'new-password' } as const
</script>

<Field
  label="New password"
  hint="At least {MIN_PASSWORD_LENGTH} characters. A few unrelated words work well."
  bind:value={value.password}
  {...secret}
  {...form.field('newPassword')}
/>
<Field label="Repeat the password" bind:value={value.repeat} {...secret} {...form.field('repeat')} />
