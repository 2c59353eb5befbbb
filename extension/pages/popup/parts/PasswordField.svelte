<script lang="ts">
  import Field from '../../ui/Field.svelte'
  import type { Form } from '../shell/form.svelte.ts'

  interface Props {
    form: Form
    value: string
    label?: string
    hint?: string
    /** Whether it takes the focus when the screen opens. */
    focus?: boolean
  }

  let { form, value = $bindable(), label = 'Password', hint, focus }: Props = $props()
</script>

<Field
  {label}
  {hint}
  type="password"
  autocomplete="current-password"
  data-focus={focus || undefined}
  bind:value
  {...form.field('password')}
/>
