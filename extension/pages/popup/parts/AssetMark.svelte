<!-- Stands where other wallets show a logo, which would have to come from another host. It proves nothing. -->
<script lang="ts">
  import Icon from '../../ui/Icon.svelte'

  /** `address` is absent for the network's own coin. */
  let { symbol, address }: { symbol: string; address?: string } = $props()

  const hue = $derived(address ? parseInt(address.slice(14, 18), 16) % 360 : 228)
</script>

<span
  aria-hidden="true"
  style:--hue={hue}
  data-letter={!address && symbol === 'ETH' ? '' : /[a-z\d]/i.exec(symbol)?.[0]}
>
  {#if !address && symbol === 'ETH'}<Icon name="ether" size={20} />{/if}
</span>

<style>
  span {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    width: 32px;
    height: 32px;
    border-radius: 50%;
    background: oklch(52% 0.13 calc(var(--hue) + 45));
    color: #fff;
    font-weight: 700;
    text-transform: uppercase;
  }
  span::after {
    content: attr(data-letter);
  }
</style>
