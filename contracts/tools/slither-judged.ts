/** By detector: how often Slither reports it in each version, and why that is no defect. */
export const JUDGED: Record<string, { v1?: number; v2?: number; why: string }> = {
  'arbitrary-send-eth': { v1: 1, why: 'Paying whom the keys name is what an account is for.' },
  'locked-ether': { v1: 1, v2: 1, why: 'ETH leaves the proxy through the code that it delegates to.' },
  'unused-return': {
    v1: 2,
    v2: 2,
    why: 'A failed recovery of a signer gives zero, which is never an owner. A failed call of the factory reverts.',
  },
  'calls-loop': { v1: 1, why: 'A batch is meant to fail as a whole.' },
  timestamp: { v1: 2, v2: 3, why: 'Deadlines and the recovery delay are far longer than a block can move the clock.' },
  assembly: { v1: 3, v2: 9, why: 'It forwards calls, avoids large copies, or reads what the proxy appends.' },
  'low-level-calls': { v1: 2, why: 'The outcome of each is checked.' },
  pragma: { v1: 1, v2: 1, why: "OpenZeppelin's files have their own ranges. One pinned compiler builds them all." },
  'function-init-state': { v1: 1, v2: 1, why: 'The mark of the deployment depends on no other variable.' },
  'naming-convention': { v1: 2, v2: 5, why: 'Private immutables are in capitals.' },
  'too-many-digits': { v1: 1, v2: 1, why: "The literal is the proxy's creation code." },
}
