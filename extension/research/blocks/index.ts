export { calibratedNetworks, type BlockNetwork } from './networks.ts'
export { simulateBlocks, type BlockPlan, type BlockResult, type BlockScheme, type BlockSpace } from './simulate.ts'
export { schemesFromPaper, schemesFromRun, table5Plan } from './sources.ts'
export { TABLE_5 } from './table5.ts'
