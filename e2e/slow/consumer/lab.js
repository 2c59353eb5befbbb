// The parts of the lab whose packages are bundled, and so must work with nothing more installed.
import assert from 'node:assert'
import { musigSign, musigVerify, simulateBlocks, table5Plan } from 'twofold'

const message = new TextEncoder().encode('We all agree')
const secretKeys = [1, 2].map((byte) => new Uint8Array(32).fill(byte))
const { signature, aggregateKey } = musigSign(message, secretKeys)
assert(musigVerify(message, signature, aggregateKey))

const [row] = simulateBlocks({ ...table5Plan(), repetitions: 2 })
assert(row.blockMs.mean > 0)
