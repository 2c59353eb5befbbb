import { decode, encode } from 'cborg'
import * as z from 'zod/mini'
import { InputError } from '../../input/errors.ts'
import { crc32, fromBytewords, toBytewords } from './bytewords.ts'
import { addPart, fragmentsOf, solve, xor, type Equations } from './fountain.ts'

// Uniform Resources (BCR-2020-005): CBOR as the text of one QR code, or of an endless series of them.

export interface Ur {
  type: string
  cbor: Uint8Array
}

/** More would make a code too dense for a device's camera, at the size of the approval window. */
const FRAGMENT_BYTES = 180
/** Far more than any key or signature takes. */
const MAX_PARTS = 256
const MAX_LENGTH = 10_000

/** A UUID, the registry's keys and paths, and the script types in which an account wraps its keys. */
const TAGS = [37, 303, 304, 305, 308, 400, 401, 402, 403, 404, 405, 409]
const UNWRAPPED = Object.fromEntries(TAGS.map((tag) => [tag, (inner: () => unknown) => inner()]))

export const damaged = (): InputError => new InputError('This code is damaged or incomplete. Scan or copy it again.')

export const bytesShape = z.instanceof(Uint8Array)
export const wordShape = z.int().check(z.gte(0), z.lt(2 ** 32))

/** A CBOR map with numbers as its keys. */
export function mapShape<Fields extends z.core.$ZodLooseShape>(
  fields: Fields,
): z.ZodMiniType<z.output<z.ZodMiniObject<Fields>>> {
  const asObject = z.transform((value) => (value instanceof Map ? Object.fromEntries(value) : null))
  return z.pipe(asObject, z.object(fields) as z.ZodMiniType<z.output<z.ZodMiniObject<Fields>>>)
}

export function readCbor<Value>(cbor: Uint8Array, shape: z.ZodMiniType<Value>): Value {
  try {
    return shape.parse(decode(cbor, { useMaps: true, tags: UNWRAPPED }))
  } catch {
    throw damaged()
  }
}

export const partCount = ({ cbor }: Ur): number => Math.ceil(cbor.length / FRAGMENT_BYTES)

/** In capitals, which a QR code packs more tightly. Without a `number`, from 1, it is the whole in one piece. */
export function urText(ur: Ur, number?: number): string {
  const { type, cbor } = ur
  const count = partCount(ur)
  if (number === undefined || count === 1) return `ur:${type}/${toBytewords(cbor)}`.toUpperCase()
  const [size, checksum] = [Math.ceil(cbor.length / count), crc32(cbor)]
  const data = fragmentsOf(number, count, checksum)
    .map((i) => cbor.subarray(i * size, (i + 1) * size))
    .reduce(xor, new Uint8Array(size))
  return `ur:${type}/${number}-${count}/${toBytewords(encode([number, count, cbor.length, checksum, data]))}`.toUpperCase()
}

const partShape = z.tuple([
  wordShape.check(z.gte(1)),
  wordShape.check(z.gte(1), z.lte(MAX_PARTS)),
  wordShape,
  wordShape,
  bytesShape,
])

/** Takes codes in any order. It gives the whole once it can, and until then the share of it that has come. */
export function createUrReader(): (text: string) => Ur | number {
  let series = { name: '', equations: new Map() as Equations }
  return (text) => {
    const match = text.length <= MAX_LENGTH && /^ur:([a-z\d-]+)\/(\d+-\d+\/)?([a-z]+)$/.exec(text.toLowerCase())
    if (!match) throw new InputError('This is not a code of a hardware wallet. Those begin with “UR:”.')
    const [type, isPart, cbor] = [match[1]!, match[2], fromBytewords(match[3]!)]
    if (!cbor) throw damaged()
    if (!isPart) return { type, cbor }

    const [number, count, length, checksum, data] = readCbor(cbor, partShape)
    const name = [type, count, length, checksum, data.length].join()
    if (name !== series.name) series = { name, equations: new Map() }
    const { equations } = series
    addPart(equations, fragmentsOf(number, count, checksum), data)
    if (equations.size < count) return equations.size / count
    const whole = solve(equations).slice(0, length)
    equations.clear()
    if (crc32(whole) !== checksum) throw damaged()
    return { type, cbor: whole }
  }
}

/** Pasted text: one code, or the parts of one with white space between them. */
export function parseUr(text: string): Ur {
  const read = createUrReader()
  for (const part of text.trim().split(/\s+/)) {
    const result = read(part)
    if (typeof result !== 'number') return result
  }
  throw new InputError('This code comes in several parts, and some are missing. Paste them all, one on each line.')
}
