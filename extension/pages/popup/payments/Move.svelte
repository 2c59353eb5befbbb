<!-- From an account of version 1 to one of version 2. Tokens and NFTs are found in the history, so it is read first. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import { DEFAULT_CHOICE } from '../../../core/protocol/choice.ts'
  import { ask } from '../../ui/background.ts'
  import Checkbox from '../../ui/Checkbox.svelte'
  import { errorText, shortHex } from '../../ui/format.ts'
  import Notice from '../../ui/Notice.svelte'
  import Untrusted from '../../ui/Untrusted.svelte'
  import { moveOffer } from '../parts/move-offer.ts'
  import Options from '../parts/Options.svelte'
  import { Form } from '../shell/form.svelte.ts'
  import { draft, go } from '../shell/navigation.svelte.ts'
  import Screen from '../shell/Screen.svelte'
  import { wallet } from '../shell/wallet.svelte.ts'

  const NEW = 'new'
  /** With the suffix, a name stays within its 64 characters. */
  const NAME_KEPT = 58

  const { id: accountId, name, phrase } = wallet.account
  const newName = `${name.slice(0, NAME_KEPT).trim()} (new)`
  const form = new Form()
  const fields = draft({ picked: null as string | null, made: null as string | null, found: true, moveGas: true })
  const offer = $derived(moveOffer())
  const existing = $derived(wallet.state.accounts.filter(({ version, hidden }) => version === 2 && !hidden))
  /** The account that an earlier try has made, which takes the place of a further new one. */
  const made = $derived(existing.find((it) => it.id === fields.made) ?? existing.find((it) => it.name === newName))
  const to = $derived(existing.find(({ id }) => id === fields.picked)?.id ?? made?.id ?? NEW)
  const source = `From your ${phrase?.number === 1 ? '' : 'first '}recovery phrase, with an address of its own`
  const options = $derived([
    ...(made ? [] : [{ value: NEW, label: 'A new Express account', hint: source }]),
    ...existing.map(({ id, name, address }) => ({ value: id, label: name, hint: address ? shortHex(address) : '' })),
  ])
  const choice = $derived.by(() => {
    const present = wallet.overview?.choice
    return present?.protection === 'enforced' ? { ...DEFAULT_CHOICE, algorithm: present.algorithm } : DEFAULT_CHOICE
  })

  let history = $state.raw({ complete: false, progress: 0, problem: null as string | null })
  let open = true
  /** Settles once the newest blocks have been read, so that a review does not miss what has just arrived. */
  let firstRead: Promise<void>

  async function readHistory() {
    history = await ask('history.sync', { accountId }).catch((error) => ({ ...history, problem: errorText(error) }))
    if (open && !history.complete && !history.problem) void readHistory()
  }

  onMount(() => {
    firstRead = readHistory()
    return () => (open = false)
  })

  async function create(): Promise<string> {
    const params = { name: newName, choice: $state.snapshot(choice), version: 2 }
    fields.picked = fields.made = (await ask('accounts.create', params)).accountId
    // A new account is selected at once, but it is the old one that pays.
    await ask('accounts.select', { accountId })
    await wallet.refresh()
    return fields.made
  }

  async function review() {
    const { found, moveGas } = fields
    const chosen = to
    await firstRead
    await go('review', { intent: { kind: 'move', to: chosen === NEW ? await create() : chosen, found, moveGas } })
  }
</script>

<Screen title="Move the account" {form} action={offer ? 'Review' : undefined} onsubmit={review}>
  {#if offer}
    <p class="muted">
      {offer.reason} One operation carries your <Untrusted text={wallet.coin} limit={24} />, tokens and NFTs over.
    </p>
    {#if to === NEW && choice.algorithm === 'ML-DSA-87'}
      <Notice>An ML-DSA-87 account starts with Express off. You can turn it on under Settings → Devices.</Notice>
    {/if}
    <Options legend="Move to" {options} bind:value={() => to, (id) => (fields.picked = id)} />
    <Checkbox bind:checked={fields.found}>
      Carry NFTs and other tokens too
      <div class="muted small">
        Tokens that you added always move. The rest are found in the history, and may include spam.
      </div>
    </Checkbox>
    <Checkbox bind:checked={fields.moveGas}>
      Move the gas money along
      <div class="muted small">The new fee address gets the {wallet.coin} and the added tokens of the old one.</div>
    </Checkbox>
    {#if history.problem}
      <Notice tone="warning">
        Not the whole history could be read, so tokens and NFTs may be missed. <Untrusted text={history.problem} />
      </Notice>
    {:else if !history.complete}
      <label class="stack tight muted small">
        Looking for tokens and NFTs…
        <progress value={history.progress}></progress>
      </label>
    {/if}
  {:else if wallet.overview}
    <Notice>This account cannot be moved to a cheaper one on this network.</Notice>
  {/if}
</Screen>
