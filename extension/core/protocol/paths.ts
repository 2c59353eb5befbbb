/** Where wallets put the key of their account number `index + 1` in a phrase. */
export const KEY_PATHS = {
  standard: { name: 'MetaMask, Trezor and most others', at: (index: number): string => `m/44'/60'/0'/0/${index}` },
  ledgerLive: { name: 'Ledger Live', at: (index: number): string => `m/44'/60'/${index}'/0/0` },
  ledgerLegacy: { name: 'Ledger legacy and MyEtherWallet', at: (index: number): string => `m/44'/60'/0'/${index}` },
}

export type KeyPath = keyof typeof KEY_PATHS

export const PATH_NAMES = Object.keys(KEY_PATHS) as KeyPath[]
