<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity'
  import Page from '../../pages/ui/Page.svelte'
  import Blocks from './blocks/Blocks.svelte'
  import Curve from './curve/Curve.svelte'
  import Odds from './qds/Odds.svelte'
  import Protocol from './qds/Protocol.svelte'
  import Speed from './qds/Speed.svelte'
  import Musig from './schnorr/Musig.svelte'

  const SCHEMITT =
    'Schemitt et al., “Análise de Viabilidade da Implantação de Algoritmos de Criptografia Pós-Quântica em Blockchains para IoT”'
  const GARCIA_CID = 'García-Cid et al., “Design and Implementation of a Quantum-Assisted Digital Signature”'
  const KHRYPKO =
    'Khrypko, “Comparison of Digital Signature Algorithms based on Elliptic curves for Blockchain Technologies”'

  const PARTS = [
    { id: 'blocks', name: 'Block verification', paper: SCHEMITT, View: Blocks },
    { id: 'qds', name: 'Q-DS step by step', paper: GARCIA_CID, View: Protocol },
    { id: 'qds-odds', name: 'Q-DS attack odds', paper: GARCIA_CID, View: Odds },
    { id: 'qds-speed', name: 'Q-DS speed', paper: GARCIA_CID, View: Speed },
    { id: 'musig', name: 'MuSig2', paper: KHRYPKO, View: Musig },
    { id: 'curve', name: 'The curve', paper: KHRYPKO, View: Curve },
  ]

  const linked = () => PARTS.find(({ id }) => `#${id}` === location.hash) ?? PARTS[0]!
  let current = $state.raw(linked())
  // A part stays mounted once opened, so that its run and its results outlive a look at another.
  const opened = new SvelteSet([linked().id])

  function follow() {
    current = linked()
    opened.add(current.id)
  }
</script>

<svelte:window onhashchange={follow} />

<Page
  title="Lab"
  lead="Reproduce a paper in one click, then vary it. Everything runs in this browser, and nothing here touches your wallet."
  width="76rem"
>
  {#snippet nav()}
    <a href="../bench/index.html">Benchmarks</a>
    <a href="../verifier/index.html">Verifier</a>
  {/snippet}
  <nav class="row" aria-label="Experiments">
    {#each PARTS as { id, name } (id)}
      <a href="#{id}" aria-current={id === current.id ? 'page' : undefined}>{name}</a>
    {/each}
  </nav>
  <p class="muted small">After {current.paper}.</p>
  {#each PARTS.filter(({ id }) => opened.has(id)) as { id, View } (id)}
    <div class="stack" hidden={id !== current.id}><View /></div>
  {/each}
</Page>

<style>
  nav {
    gap: 0 4px;
    border-bottom: 1px solid var(--border);
  }
  nav a {
    margin-bottom: -1px;
    padding: 9px 12px;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 600;
    text-decoration: none;
  }
  nav a:hover {
    color: var(--text);
  }
  nav a[aria-current] {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
