/** The contract version of a new account, unless its user picks the paper's. */
export const NEW_VERSION = 2

/** What people are told of each contract version. */
export const KINDS: Record<number, { name: string; meaning: string }> = {
  1: { name: "The paper's account", meaning: 'Version 1, with a choice of protection, algorithm and mode.' },
  2: {
    name: 'Express account',
    meaning: 'Version 2. Two keys sign everything, for far less gas.',
  },
}
