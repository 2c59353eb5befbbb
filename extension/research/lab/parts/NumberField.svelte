<!-- A number, or with `list` several. Text that is none is marked, and binds NaN, which every experiment refuses. -->
<script lang="ts" generics="Value extends number | number[] | undefined">
  import { untrack } from 'svelte'
  import Field from '../../../pages/ui/Field.svelte'
  import { errorText } from '../../../pages/ui/format.ts'
  import { readNumber, readNumberList } from '../../base/numbers.ts'

  interface Props {
    label: string
    value: Value
    hint?: string
    decimal?: boolean
    list?: boolean
    /** Lets the field be empty, and says what that means. */
    ifEmpty?: string
  }

  let { label, value = $bindable(), hint, decimal, list, ifEmpty }: Props = $props()
  let text = $state('')
  let editing = $state(false)

  const spell = (value: unknown) => [value].flat().join(', ')

  function read(typed: string): { value: unknown; error?: string } {
    try {
      if (list) return { value: readNumberList(typed) }
      return { value: ifEmpty && !typed.trim() ? undefined : readNumber(typed, decimal ? 'decimal' : 'whole') }
    } catch (error) {
      return { value: list ? [NaN] : NaN, error: errorText(error) }
    }
  }

  // The text follows a value that was set from outside, and is otherwise left as it was typed.
  $effect.pre(() => {
    if (spell(value) !== spell(untrack(() => read(text).value))) text = spell(value)
  })

  function type(typed: string | number | null | undefined) {
    text = String(typed ?? '')
    editing = true
    value = read(text).value as Value
  }
</script>

<Field
  {label}
  {hint}
  placeholder={ifEmpty}
  error={editing ? undefined : read(text).error}
  bind:value={() => text, type}
  onchange={() => (editing = false)}
/>
