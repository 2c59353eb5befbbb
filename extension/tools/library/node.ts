// What `twofold/node` exports: all that needs Node, and that a browser's bundle must not meet.

export { fileStore } from './file-store/store.ts'
