<script lang="ts">
  import { attempt, InputError } from '../../input/errors.ts'
  import { decodeTextFile } from '../../input/file-text.ts'
  import { MAX_PAYEES, parsePayees, PAYEES_LIMIT, PayeesError } from '../../input/payees.ts'
  import Field from '../../ui/Field.svelte'
  import { counted } from '../../ui/format.ts'
  import { assetOf } from '../parts/amount.ts'
  import ChooseFile from '../parts/ChooseFile.svelte'
  import { requireThisNetwork } from '../parts/recipient.ts'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import type { Address } from 'viem'
  import { readAsset } from './asset.ts'
  import AssetSelect from './AssetSelect.svelte'

  const PROBLEMS_SHOWN = 5

  const form = new Form()
  const fields = draft({ token: null as Address | null, list: '' })

  // The file goes into the field, where a bad row can be mended.
  function load(bytes: Uint8Array) {
    fields.list = decodeTextFile(bytes, { limit: PAYEES_LIMIT, what: 'payee list' })
    form.errors = {}
  }

  function readPayees(asset: ReturnType<typeof assetOf>) {
    const payees = attempt(() => parsePayees(fields.list, asset))
    if (payees instanceof PayeesError && payees.problems.length > PROBLEMS_SHOWN) {
      const first = new PayeesError(payees.problems.slice(0, PROBLEMS_SHOWN)).message
      throw new InputError(`${first}\nAnd ${counted(payees.problems.length - PROBLEMS_SHOWN, 'more line')}.`)
    }
    if (payees instanceof InputError) throw payees
    for (const { chainId, line } of payees) requireThisNetwork(chainId, `Line ${line}`)
    return payees.map(({ to, amount }) => ({ to, amount }))
  }

  async function review() {
    const { token } = form.read({ token: () => readAsset(fields.token) })
    const { payees } = form.read({ payees: () => readPayees(assetOf(token)) })
    await go('review', { intent: { kind: 'payMany', token: fields.token, payees } })
  }
</script>

<Screen title="Pay many" {form} action="Review" onsubmit={review}>
  <Stale />
  <p class="muted">
    Up to {MAX_PAYEES} payments under one confirmation. A list that is too long for one transaction is split into steps. Each
    transaction pays all of its payees or none.
  </p>
  <AssetSelect {form} bind:value={fields.token} />
  <Field
    label="Payees"
    rows={7}
    mono
    placeholder="0x7099…79C8, 1.5"
    hint="One to a line: the address, then the amount."
    bind:value={fields.list}
    {...form.field('payees')}
  />
  <ChooseFile label="Or load a CSV file" maxBytes={PAYEES_LIMIT} onfile={load} />
</Screen>
