import {
  CryptoHDKey,
  CryptoKeypath,
  ETHSignature,
  EthSignRequest,
  PathComponent,
  URRegistryDecoder,
} from '@keystonehq/bc-ur-registry-eth'
import { HDKey } from '@scure/bip32'
import { bytesToHex, hexToBytes, numberToBytes } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'

// A hardware wallet in software. Keystone's library reads and writes all of its codes.

export function keypath(path: string, fingerprint?: Buffer) {
  const step = (text) =>
    new PathComponent({ index: text === '*' ? undefined : parseInt(text), hardened: /'/.test(text) })
  return new CryptoKeypath(path.replace('m/', '').split('/').map(step), fingerprint)
}

export const textOf = (item) => item.toUREncoder(100_000).nextPart().toUpperCase()

export function readRequest(parts: Iterable<string>) {
  const decoder = new URRegistryDecoder()
  for (const part of parts) {
    decoder.receivePart(part)
    if (decoder.isComplete()) break
  }
  if (decoder.resultUR().type !== 'eth-sign-request') throw new Error('This is no request.')
  return EthSignRequest.fromCBOR(decoder.resultUR().cbor)
}

export function qrDevice(seed = 1) {
  const master = HDKey.fromMasterSeed(new Uint8Array(32).fill(seed))
  const fingerprint = Buffer.from(numberToBytes(master.fingerprint, { size: 4 }))
  const accountAt = (path: string) => privateKeyToAccount(bytesToHex(master.derive(path).privateKey!))
  return {
    fingerprint,
    accountAt,
    key: (path = "m/44'/60'/0'", children: string | null = '0/*') =>
      new CryptoHDKey({
        isMaster: false,
        key: Buffer.from(master.derive(path).publicKey!),
        chainCode: Buffer.from(master.derive(path).chainCode!),
        origin: keypath(path, fingerprint),
        children: children ? keypath(children) : undefined,
        name: 'Keystone',
      }),

    async sign(request: EthSignRequest) {
      if (!request.getSourceFingerprint().equals(fingerprint)) throw new Error('This request is for another device.')
      const typed = JSON.parse(request.getSignData().toString())
      const signature = await accountAt(`m/${request.getDerivationPath()}`).signTypedData(typed)
      return new ETHSignature(Buffer.from(hexToBytes(signature)), request.getRequestId())
    },
  }
}
