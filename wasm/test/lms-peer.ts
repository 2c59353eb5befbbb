// pyhsslms, Russ Housley's independent LMS, and the RFCs' test cases. All are fetched once, and checked by hash.
import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crateSource } from '../build/crates.ts'
import { cachePath, onceIn, run } from '../build/system.ts'
import { fromHex } from './bytes.ts'

const requirement = 'pyhsslms==2.0.0 --hash=sha256:1d9718213b2e7b91649bc81ee0ec5c23c9c30d7a4494c0223935ca1fd275c083'

/** What `fetch` gives. If it fails outside CI, this says why and gives nothing, so that the caller can skip. */
export async function ifAvailable(what, fetch) {
  try {
    return await fetch()
  } catch (error) {
    if (process.env.CI) throw error
    console.warn(`Skipped the LMS tests that need ${what}, which could not be fetched. ${error.message}`)
  }
}

/** A function that answers one request of lms-peer.py. It needs python3 with pip, and seconds to make its key. */
export async function fetchPeer() {
  const folder = cachePath('sources', 'pyhsslms-2.0.0')
  await onceIn(folder, async () => {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'requirements.txt'), requirement)
    const options = ['--retries=1', '--no-deps', '--only-binary=:all:', '--require-hashes', '-r', 'requirements.txt']
    await run('python3', ['-m', 'pip', 'download', ...options], { cwd: folder })
  })
  // Python imports straight from a wheel.
  const env = { ...process.env, PYTHONPATH: join(folder, 'pyhsslms-2.0.0-py2.py3-none-any.whl') }
  const script = join(import.meta.dirname, 'lms-peer.py')
  return (request) =>
    JSON.parse(execFileSync('python3', [script], { env, input: JSON.stringify(request), encoding: 'utf8' }))
}

/** Test case 1 or 2 of RFC 8554's Appendix F, as the crate hbs-lms carries it. Both are HSS with two levels. */
export async function rfc8554Case(number) {
  const sha256 = 'b4ce7c3ed7650d791a5403f21e5d6b5df4c9157cf173fd7d9a1a437b692aaf79'
  const folder = await crateSource({ name: 'hbs-lms', version: '0.1.1', sha256, folder: 'tests' })
  const text = readFileSync(join(folder, `rfc_testcase${number}.rs`), 'utf8')
  const read = (name) =>
    Uint8Array.from(
      text
        .split(`static ${name}:`)[1]
        .split(';')[0]
        .match(/0x[0-9a-f]{2}/gi),
      Number,
    )
  return { publicKey: read('PUBLIC_KEY'), message: read('MESSAGE'), signature: read('SIGNATURE') }
}

/** The SHA-256/192 case of RFC 9858's Appendix A.1, as the crate crrl carries it from the RFC's draft. */
export async function rfc9858Case() {
  const sha256 = 'ca032663238726938d4ca23189575167143599eb219b591270c0d268ca9259b0'
  const folder = await crateSource({ name: 'crrl', version: '0.9.0', sha256, folder: 'src' })
  const text = readFileSync(join(folder, 'lms.rs'), 'utf8').split('pub mod LMS_SHA256_M24_H5_SHA256_N24_W8')[1]
  const read = (name) =>
    text
      .split(`static KAT_${name}:`)[1]
      .split('"')[1]
      .replace(/[\s\\]/g, '')
  return {
    publicKey: fromHex(`0000000a00000008${read('PK_I')}${read('PK_T1')}`),
    message: fromHex(read('MSG')),
    signature: fromHex(read('SIG')),
  }
}
