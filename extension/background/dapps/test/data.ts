// Typed data as sites send it.

/** From a list such as `address to, uint256 amount`. */
export const members = (list: string) =>
  list.split(', ').map((member) => ({ type: member.split(' ')[0], name: member.split(' ')[1] }))

export const NOTE = {
  domain: { name: 'Notes', version: '1', chainId: 31337 },
  types: { Note: members('string text, uint256 amount') },
  primaryType: 'Note',
  message: { text: 'hello', amount: 1000 },
}

/** EIP-2612. */
export const permit = (token, owner, spender, value: bigint) => ({
  domain: { name: 'Uniswap V2', version: '1', chainId: 31337, verifyingContract: token },
  types: { Permit: members('address owner, address spender, uint256 value, uint256 nonce, uint256 deadline') },
  primaryType: 'Permit',
  message: { owner, spender, value: `${value}`, nonce: 0, deadline: 4_102_444_800 },
})
