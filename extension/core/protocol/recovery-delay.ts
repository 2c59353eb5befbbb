export const DAY_SECONDS = 86_400
/** The contract sets the least. The most keeps a slip of the finger from making a sheet useless. */
export const DELAY_DAYS = { least: 7, usual: 30, most: 3650 }
