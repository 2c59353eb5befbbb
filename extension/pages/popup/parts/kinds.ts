/** What people are told of each contract version. */
export const KINDS: Record<number, { name: string; meaning: string }> = {
  1: { name: "The paper's account", meaning: 'Version 1, with a choice of protection, algorithm and mode.' },
  2: {
    name: 'Express account',
    meaning:
      'Version 2. Two keys sign everything, for far less gas. For now it works only on a chain on this computer.',
  },
}
