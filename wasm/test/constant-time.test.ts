import { describe, expect, it } from 'vitest'
import { loadLms, loadScheme } from '../index.ts'
import { mlDsaNames, seeded } from './bytes.ts'
import { keySeeds } from './lms-cases.ts'
import { probedModule } from './probes.ts'

const mlDsa = probedModule('ml-dsa')

describe.each(mlDsaNames)('%s', async (name) => {
  const scheme = await loadScheme(name)
  const { wasm, functions, trace, write, varying } = mlDsa

  it('generates keys by one path, but for the rejection samplers', () => {
    const traces = Array.from({ length: 8 }, (_, index) => {
      write('seed', seeded(index))
      return trace(() => wasm.keygen(scheme.info.level))
    })
    const allowed = ['accept_small', 'accept_uniform', 'draw_small', 'expand_matrix']
    expect(varying(traces)).toContain('accept_small')
    expect(allowed).toEqual(expect.arrayContaining(varying(traces)))
  })

  it('signs by one path under any key, but for rejections and the published hints', () => {
    const traces = []
    for (let index = 0; traces.length < 8; index++) {
      write('secret_key', scheme.keygen(seeded(index)).secretKey.fill(0, 0, 32))
      write('seed', seeded(`rnd ${index}`))
      const calls = trace(() => (wasm.expand_secret(scheme.info.level), wasm.sign(scheme.info.level)))
      const attempts = calls[functions.indexOf('draw_places')].length
      if (attempts === 1) traces.push(calls)
    }
    expect(varying(traces)).toEqual(['draw_places', 'pack_hints'])
  })
})

// Signing rebuilds a subtree with the code that makes keys, so this covers both.
it('LMS signs by one path under any SEED, which only the public digits of the message change', async () => {
  const lms = await loadLms()
  const { wasm, trace, write, varying } = probedModule('lms')
  const [a, b] = ['a', 'b'].map((label) => lms.keygen({ ...keySeeds(label), id: new Uint8Array(16) }).secretKey)
  function traceOf(secretKey, message) {
    write('secret_key', secretKey)
    write('chunk', message)
    return trace(() => {
      wasm.start(wasm.secret_key())
      wasm.absorb(message.length)
      expect(wasm.sign()).toBe(1)
    })
  }
  expect(traceOf(a, seeded(0))).toEqual(traceOf(b, seeded(0)))
  expect(varying([traceOf(a, seeded(0)), traceOf(a, seeded(1))])).toContain('chains_advance')
})
