import { size, type Address } from 'viem'
import { invalid } from './errors.ts'
import { parseJson } from './limits.ts'
import { isAbsent, readAddress, readBytes, readChainId, readList, readObject, type Fields } from './params.ts'
import type { Field } from './views.ts'

// EIP-712 data as sites send it, brought into one form. What is shown and what is hashed both come from that form.

type Member = { name: string; type: string }

/** `domain` and `message` hold the signed fields and no others. Integers are bigints. */
export interface TypedData {
  types: Record<string, Member[]>
  primaryType: string
  domain: Fields
  message: Fields
}

export const MAX_VALUES = 10_000
const MAX_MEMBERS = 500
const MAX_NAME_LENGTH = 100

const DOMAIN: Member[] = [
  { name: 'name', type: 'string' },
  { name: 'version', type: 'string' },
  { name: 'chainId', type: 'uint256' },
  { name: 'verifyingContract', type: 'address' },
  { name: 'salt', type: 'bytes32' },
]
const BYTE_COUNTS = Array.from({ length: 32 }, (_, i) => i + 1)
const ATOMS = new Set(['address', 'bool', 'string', 'bytes'])
for (const n of BYTE_COUNTS)
  ATOMS.add(`bytes${n}`)
    .add(`uint${8 * n}`)
    .add(`int${8 * n}`)

/** A name holds none of the signs that part an encoded type, which are space, comma and brackets, and is no atom's. */
const STRUCT_NAME = /^(?!u?int\d*$|bytes\d*$)[a-z_$][\w$:]*$/i
const MEMBER_TYPE = /^([\w$:]+)(\[([1-9]\d*)?\])*$/

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g

/** Long integers are quoted first, since `JSON.parse` would round them. */
function parseExactly(text: string): unknown {
  parseJson(text, 'The typed data')
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token)))
}

/** The types that `roots` use, and no others. */
function readTypes(declared: Fields, roots: string[]): TypedData['types'] {
  const types = new Map<string, Member[]>()
  let members = 0

  function visit(struct: string, usedBy: string): void {
    if (types.has(struct)) return
    if (!Object.hasOwn(declared, struct)) throw invalid(usedBy, 'names a type that is not defined')
    if (!STRUCT_NAME.test(struct) || ATOMS.has(struct)) {
      throw invalid(usedBy, 'must name a struct by letters, digits, _, $ and colons, and unlike any built-in type')
    }
    const own: Member[] = []
    types.set(struct, own)
    for (const [i, item] of readList(declared[struct], `types.${struct}`).entries()) {
      const at = `types.${struct}[${i}]`
      const { name, type } = readObject(item, at)
      if (++members > MAX_MEMBERS) throw invalid('types', `can have at most ${MAX_MEMBERS} fields`)
      // Punctuation in a name could make one list of fields hash like another.
      if (typeof name !== 'string' || !/^[^,()]+$/.test(name) || name.length > MAX_NAME_LENGTH) {
        throw invalid(`${at}.name`, 'must be a short name without commas or brackets')
      }
      if (own.some((member) => member.name === name)) throw invalid(`${at}.name`, 'is used twice')
      const base = typeof type === 'string' && type.length <= MAX_NAME_LENGTH && MEMBER_TYPE.exec(type)
      if (!base) throw invalid(`${at}.type`, 'is not a type')
      own.push({ name, type })
      if (!ATOMS.has(base[1]!)) visit(base[1]!, `${at}.type`)
    }
  }

  for (const root of roots) visit(root, 'primaryType')
  return Object.fromEntries(types)
}

function readInteger(type: string, value: unknown, at: string): bigint {
  const exact = typeof value === 'string' ? /^(-?\d{1,80}|0x[\da-f]{1,80})$/i.test(value) : Number.isSafeInteger(value)
  if (!exact) throw invalid(at, 'must be a whole number, and above 2^53 a decimal or hex string')
  const integer = BigInt(value as string | number)
  const bits = Number(type.replace(/\D+/, ''))
  if ((type.startsWith('u') ? BigInt.asUintN(bits, integer) : BigInt.asIntN(bits, integer)) === integer) return integer
  throw invalid(at, `does not fit in ${type}`)
}

function readAtom(type: string, value: unknown, at: string): unknown {
  if (type === 'address') return readAddress(value, at)
  if (type.includes('int')) return readInteger(type, value, at)
  if (type === 'bool' || type === 'string') {
    if (typeof value !== (type === 'bool' ? 'boolean' : 'string')) throw invalid(at, `must be a ${type}`)
    return value
  }
  const bytes = readBytes(value, at)
  if (type !== 'bytes' && `bytes${size(bytes)}` !== type)
    throw invalid(at, `has ${size(bytes)} bytes, but is a ${type}`)
  return bytes
}

function valueReader(types: TypedData['types']): (type: string, value: unknown, at: string) => unknown {
  let values = 0
  return function read(type, value, at): unknown {
    if (++values > MAX_VALUES) throw invalid('The typed data', `can have at most ${MAX_VALUES} values`)
    if (isAbsent(value)) throw invalid(at, 'is missing')
    const [, element, length] = /^(.+)\[(\d*)\]$/.exec(type) ?? []
    if (element) {
      const items = readList(value, at)
      if (length && items.length !== Number(length)) throw invalid(at, `must have ${length} items`)
      return items.map((item, i) => read(element, item, `${at}[${i}]`))
    }
    if (ATOMS.has(type)) return readAtom(type, value, at)
    const fields = readObject(value, at)
    const own = (name: string): unknown => (Object.hasOwn(fields, name) ? fields[name] : undefined)
    return Object.fromEntries(types[type]!.map(({ name, type }) => [name, read(type, own(name), `${at}.${name}`)]))
  }
}

/** Refuses a domain for another chain than `chainId`, whether or not its chain id is signed. */
export function readTypedData(input: unknown, chainId: number): TypedData {
  const data = readObject(typeof input === 'string' ? parseExactly(input) : input, 'The typed data')
  const given = readObject(data.domain ?? {}, 'domain')
  const wanted = isAbsent(given.chainId) ? chainId : readChainId(given.chainId, 'domain.chainId')
  if (wanted !== chainId) throw invalid('domain.chainId', `is ${wanted}, but the wallet is on chain ${chainId}`)

  const { primaryType } = data
  if (typeof primaryType !== 'string') throw invalid('primaryType', 'is missing')
  const declared = {
    EIP712Domain: DOMAIN.filter(({ name }) => !isAbsent(given[name])),
    ...readObject(data.types, 'types'),
  }
  const types = readTypes(declared, ['EIP712Domain', primaryType])
  const read = valueReader(types)
  return {
    ...{ types, primaryType, domain: read('EIP712Domain', given, 'domain') as Fields },
    message: primaryType === 'EIP712Domain' ? {} : (read(primaryType, data.message, 'message') as Fields),
  }
}

export function isAddressedTo({ domain }: TypedData, address: Address): boolean {
  return String(domain.verifyingContract).toLowerCase() === address.toLowerCase()
}

/** A struct or an array as rows to show. */
export function fieldsOf(value: object): Field[] {
  return Object.entries(value).map(([key, item]: [string, unknown]) => {
    const name = Array.isArray(value) ? `#${Number(key) + 1}` : key
    return typeof item === 'object' ? { name, fields: fieldsOf(item!) } : { name, value: String(item) }
  })
}
