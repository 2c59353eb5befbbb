// What the npm package exports. See docs/library.md.

export * from '../../core/index.ts'
export * from '../../research/index.ts'
export * from './create-provider.ts'
