<script lang="ts">
  import type { Address } from 'viem'
  import { attempt, InputError } from '../../../core/input/errors.ts'
  import { decodeTextFile } from '../../../core/input/file-text.ts'
  import type { Reading } from '../../../core/input/payee-reading.ts'
  import { MAX_PAYEES, parsePayees, PAYEES_LIMIT, PayeesError } from '../../../core/input/payees.ts'
  import Field from '../../ui/Field.svelte'
  import { counted } from '../../ui/format.ts'
  import { assetOf } from '../parts/amount.ts'
  import ChooseFile from '../parts/ChooseFile.svelte'
  import { requireThisNetwork } from '../parts/recipient.ts'
  import Stale from '../parts/Stale.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { holding, readAsset } from './asset.ts'
  import AssetSelect from './AssetSelect.svelte'
  import ListReading from './ListReading.svelte'

  const PROBLEMS_SHOWN = 5

  const form = new Form()
  const fields = draft({ token: null as Address | null, list: '', reading: {} as Reading })
  const held = $derived(holding(fields.token))

  // What was chosen for one list or asset says nothing about another.
  function change(list: string, token = fields.token) {
    if (list !== fields.list || token !== fields.token) fields.reading = {}
    fields.list = list
    fields.token = token
    form.errors = {}
  }

  // The file goes into the field, where a bad row can be mended.
  function load(bytes: Uint8Array) {
    change(decodeTextFile(bytes, { limit: PAYEES_LIMIT, what: 'payee list' }))
  }

  function readPayees(asset: ReturnType<typeof assetOf>) {
    const payees = attempt(() => parsePayees(fields.list, asset, fields.reading))
    if (payees instanceof PayeesError && payees.problems.length > PROBLEMS_SHOWN) {
      const first = new PayeesError(payees.problems.slice(0, PROBLEMS_SHOWN)).message
      throw new InputError(`${first}\nAnd ${counted(payees.problems.length - PROBLEMS_SHOWN, 'more line')}.`)
    }
    if (payees instanceof InputError) throw payees
    for (const { chainId, line } of payees) requireThisNetwork(chainId, `Line ${line}`)
    return payees.map(({ to, amount, label }) => ({ to, amount, name: label }))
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
  <AssetSelect {form} bind:value={() => fields.token, (token) => change(fields.list, token)} />
  <Field
    label="Payees"
    rows={7}
    mono
    placeholder="0x7099…79C8, 1.5"
    hint="One to a line: the address, the amount, and a name if you like."
    bind:value={() => fields.list, (list) => change(`${list}`)}
    {...form.field('payees')}
  />
  {#if held}<ListReading list={fields.list} asset={assetOf(held.token)} bind:reading={fields.reading} />{/if}
  <ChooseFile label="Or load a CSV file" maxBytes={PAYEES_LIMIT} onclear={() => change('')} onfile={load} />
</Screen>
