<!-- BIP-39's passphrase. It is folded away, since whoever takes it for the wallet's password gets an empty wallet. -->
<script lang="ts">
  import Field from '../../ui/Field.svelte'

  let { value = $bindable() }: { value: string } = $props()

  const HINT =
    'Also called the 25th word. It is not a password for this wallet. Capitals and spaces count, and a wrong one gives no error: it opens another, empty wallet.'
</script>

<details>
  <summary>{value ? 'With a passphrase' : 'The phrase has a passphrase'}</summary>
  <Field
    label="Passphrase"
    type="password"
    hint={value === value.trim() ? HINT : `It begins or ends with a space, which counts. ${HINT}`}
    bind:value
  />
</details>
