<!-- The recovery sheet. It is all that the page prints. Its reader may never have heard of Twofold. -->
<script lang="ts">
  import type { Address } from 'viem'
  import type { SheetText } from '../../../background/api/views.ts'
  import Untrusted from '../../ui/Untrusted.svelte'

  interface Props {
    sheet: SheetText
    days: number
    name: string
    address?: Address | null
    /** The one network that it is made for. Without it, the address commits to the sheet. */
    network?: string
    forHeir?: boolean
  }

  let { sheet, days, name, address, network, forHeir }: Props = $props()
  const today = new Date().toLocaleDateString('en-GB', { dateStyle: 'long' })
</script>

<article class="paper" aria-label="Recovery sheet">
  <header>
    <h2>Twofold recovery sheet{forHeir ? ' for an heir' : ''}</h2>
    <p>
      For “<Untrusted text={name} limit={64} />”, an account in Twofold, a wallet for Ethereum. Made on {today}.
      {#if address}<code>{address}</code>{/if}
    </p>
  </header>
  <p class="power">
    <strong>This sheet alone takes all of the account's funds</strong>, {days} days after someone starts a recovery with it,
    unless the owner stops that. Lock it away, and take no photo of it.
  </p>
  <p>
    {#if network}
      It counts on <strong><Untrusted text={network} limit={64} /></strong> once the owner has set it there, until it is
      replaced.
      <span class="blank">Also set on:</span>
    {:else}
      It counts on <strong>every network</strong>, except where the owner has replaced or removed it.
      <span class="blank">The funds are on:</span>
    {/if}
  </p>
  <!-- A browser's translation would change the words. -->
  <section translate="no">
    <h3>The words</h3>
    <ol class="words" aria-label="The words">
      {#each sheet.phrase.split(' ') as word, i (i)}<li>{word}</li>{/each}
    </ol>
  </section>
  <section translate="no">
    <h3>The code</h3>
    <p class="code mono">{sheet.code}</p>
  </section>
  <section>
    <h3>{forHeir ? 'If the owner has died or can no longer act' : 'To get the funds back'}</h3>
    <ol class="steps">
      <li>On a computer that you trust, install the browser extension Twofold, and open it.</li>
      <li>Choose “Recover with a sheet”. It first makes a wallet of your own, with new words to write down.</li>
      <li>Choose the network, and type this sheet's words and code. Twofold shows what the account holds.</li>
      <li>
        The network charges a fee in its own coin, such as ETH. Twofold shows how much, and where to send it from an
        exchange or a friend's wallet.
      </li>
      <li>Start the recovery. After {days} days, open Twofold again and finish it. The account is then yours.</li>
      <li>Do the same on each network that holds funds.</li>
    </ol>
  </section>
  <p>Type this sheet only into the Twofold extension. Any web page or helpdesk that asks for it is a thief.</p>
</article>

<style>
  .paper {
    display: grid;
    gap: 1em;
    padding: 16px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: 0.8125rem;
  }
  h2 {
    font-size: 1.35em;
  }
  h3 {
    margin-bottom: 0.4em;
    font-size: 1.05em;
  }
  code {
    display: block;
    font-size: 0.9em;
    overflow-wrap: anywhere;
  }
  .power {
    padding: 0.6em 0.8em;
    border: 2px solid;
    border-radius: 6px;
  }
  .blank {
    display: none;
  }
  .words {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 0.4em 0.3em;
    padding: 0;
    font-size: 1.1em;
  }
  .words li {
    margin-left: 2em;
    font-weight: 600;
  }
  .words li::marker {
    font-size: 0.8em;
    font-weight: 400;
  }
  .code {
    /* Six groups to a line. */
    max-width: 30ch;
    font-size: 1.2em;
    font-weight: 600;
    line-height: 1.6;
  }
  .steps {
    display: grid;
    gap: 0.25em;
    padding-left: 1.5em;
  }

  @media print {
    @page {
      margin: 16mm 18mm;
    }
    :global(body:has(.paper) :not(:has(.paper), .paper, .paper *)) {
      display: none !important;
    }
    :global(:has(.paper)) {
      display: block !important;
      height: auto !important;
      padding: 0 !important;
      overflow: visible !important;
      border: 0 !important;
      background: none !important;
      box-shadow: none !important;
      color-scheme: light !important;
    }
    .paper {
      padding: 0;
      border: 0;
      background: none;
      color: #000;
      font-size: 10.5pt;
    }
    h2 {
      font-size: 1.8em;
    }
    .blank {
      display: block;
      margin-top: 0.8em;
      border-bottom: 1px dotted;
    }
    .words {
      grid-template-columns: repeat(4, 1fr);
    }
    .code {
      max-width: 50ch;
    }
  }
</style>
