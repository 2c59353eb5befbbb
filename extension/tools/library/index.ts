// What the npm package exports. See docs/library.md.

export * from '../../core/index.ts'
export * from '../../research/index.ts'
export * from './create-provider.ts'

// The extension has no use for these, which serve other people's contracts and tools.
export { abis } from '../../../contracts/dist/published.ts'
export { ERC7913_ADAPTER, erc7913Signature, erc7913Signer } from '../../core/protocol/erc7913.ts'
