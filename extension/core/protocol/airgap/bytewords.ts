import { concatBytes, bytesToNumber, numberToBytes } from 'viem'

// Blockchain Commons' Bytewords (BCR-2020-012) in their minimal form: two letters for each byte, then a CRC-32.

/** The first and last letter of each of the standard's 256 words. */
const PAIRS = (
  'aeadaoaxaaahamatayasbkbdbnbtbabsbebybgbwbbbzcmchcscfcycwcecackctcxclcpcndkdadsdidedtdrdndwdpdmdldyeheyeo' +
  'eeecenemetesftfrfnfsfmfhfzfpfwfxfyfefgflfdgagegrgsgtglgwgdgygmgughgohfhghdhkhthphhhlhyhehnhsidiaieihiyio' +
  'isinimjejzjnjtjljojsjpjkjykpkoktkskkknkgkekikblblalylflslrlplnltloldlelulklgmnmymhmemomumwmdmtmsmknlnynd' +
  'nsntnnnenboyoeotoxonolospdptpkpypspmplpepfpaprqdqzrerprlrorhrdrkrfryrnrsrtsesasrssskswstspsosgsbsfsntotk' +
  'titttdtetytltbtstptatnuyuoutueurvtvyvovlvevwvavdvswlwdwmwpwewywswtwnwzwfwkykynylyaytzszoztzczezm'
).match(/../g)!

export function crc32(bytes: Uint8Array): number {
  let crc = ~0
  for (const byte of bytes) {
    crc ^= byte
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0)
  }
  return ~crc >>> 0
}

export function toBytewords(bytes: Uint8Array): string {
  return Array.from(concatBytes([bytes, numberToBytes(crc32(bytes), { size: 4 })]), (byte) => PAIRS[byte]).join('')
}

/** Null if a letter or the checksum is wrong. */
export function fromBytewords(text: string): Uint8Array | null {
  const values = (text.match(/..?/g) ?? []).map((pair) => PAIRS.indexOf(pair))
  if (values.length < 5 || values.includes(-1)) return null
  const [body, checksum] = [Uint8Array.from(values.slice(0, -4)), Uint8Array.from(values.slice(-4))]
  return crc32(body) === bytesToNumber(checksum) ? body : null
}
