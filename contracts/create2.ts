import { getCreate2Address, zeroHash, type Address, type Hex } from 'viem'

/** The keyless CREATE2 deployer, at the same address on nearly every chain. Its calldata is salt ‖ init code. */
export const DEPLOYER: Address = '0x4e59b44847b379578588920cA78FbF26c0B4956C'
export const DEPLOYER_SALT: Hex = zeroHash

/** A contract that all accounts on a chain share. */
export interface SharedContract {
  name: string
  initCode: Hex
}

export function sharedAddress(initCode: Hex): Address {
  return getCreate2Address({ from: DEPLOYER, salt: DEPLOYER_SALT, bytecode: initCode })
}
