import { beforeAll, describe, expect, it } from 'vitest'
import { utf8 } from '../../core/input/test/support.ts'
import { openBackup } from './backup.ts'
import { deriveKey, randomBase64 } from './cipher.ts'
import { sealEnvelope } from './envelope.ts'
import { createVault, DamagedVaultError, LockedError, VaultWriteError, WrongPasswordError } from './vault.ts'

const PASSWORD = 'correct horse'
const CONTENTS = { keys: ['secret one'] }
const SECOND = 1000

/** `fault(method, keys, apply)` stands in for a call, and may throw, skip or apply it. */
function memoryArea(initial = {}) {
  const area = { items: { ...initial }, fault: (_method, _keys, apply) => apply() }
  const call = async (method, keys, apply) => {
    await null
    return structuredClone(area.fault(method, [keys].flat(), apply))
  }
  const pick = (keys) => Object.fromEntries(Object.entries(area.items).filter(([key]) => [keys].flat().includes(key)))
  return Object.assign(area, {
    get: (keys) => call('get', keys, () => pick(keys)),
    set: (items) => call('set', Object.keys(items), () => void Object.assign(area.items, structuredClone(items))),
    remove: (keys) => call('remove', keys, () => [keys].flat().forEach((key) => delete area.items[key])),
  })
}

/** Lets `after` calls of the given methods through, then throws. Returns the repair. */
function breakArea(area, methods, after = 0) {
  const healthy = area.fault
  area.fault = (method, _keys, apply) => {
    if (methods.includes(method) && after-- <= 0) throw new Error('QUOTA_BYTES quota exceeded')
    return apply()
  }
  return () => (area.fault = healthy)
}

// Most tests start from a vault sealed with cheap Argon2 settings, which the envelope records.
let stored
beforeAll(async () => {
  const kdf = { name: 'argon2id', kib: 64, passes: 1, lanes: 1, salt: randomBase64(16) }
  const key = await deriveKey(PASSWORD, kdf)
  stored = JSON.stringify(await sealEnvelope(CONTENTS, { format: 'twofold-vault', revision: 1, kdf, key }))
})

function profile(items = { 'vault.a': stored, 'vault.b': stored }) {
  const [local, session, clock] = [memoryArea(items), memoryArea(), { time: 1e12 }]
  const newWorker = () => createVault({ local, session, now: () => clock.time })
  return { local, session, clock, newWorker, vault: newWorker() }
}

async function unlocked() {
  const opened = profile()
  await opened.vault.unlock(PASSWORD)
  return opened
}

const add = (key) => (contents) => ({ keys: [...contents.keys, key] })

describe('the vault', () => {
  it('is created once, at full strength, and stores nothing in the clear', async () => {
    const { vault, local, session } = profile({})
    expect(await vault.status()).toBe('empty')
    await expect(vault.create('short', CONTENTS)).rejects.toThrow('at least 8')
    const both = await Promise.allSettled([vault.create(PASSWORD, CONTENTS), vault.create(PASSWORD, { keys: [] })])
    expect(both[1].reason.message).toContain('already exists')
    expect(await vault.read()).toEqual(CONTENTS)
    expect(local.items['vault.b']).toBe(local.items['vault.a'])
    expect(JSON.parse(local.items['vault.a']).kdf).toMatchObject({ name: 'argon2id', kib: 65536, passes: 3 })
    expect(JSON.stringify([local.items, session.items])).not.toMatch(/secret|horse/)
    expect(JSON.stringify(local.items)).not.toContain(session.items['vault.session'].key)
  })

  it('opens with the password alone, and forgets the key when locked', async () => {
    const { vault, session } = profile()
    for (const wrong of ['', 'Correct horse']) await expect(vault.unlock(wrong)).rejects.toThrow(WrongPasswordError)
    await expect(vault.checkPassword('other')).rejects.toThrow(WrongPasswordError)
    await vault.checkPassword(PASSWORD)
    expect(await vault.status()).toBe('locked')
    await vault.unlock('ｃorrect\u00a0horse')
    expect(await vault.status()).toBe('unlocked')
    await Promise.all([vault.touch(), vault.lock(), vault.touch()])
    expect(session.items).toEqual({})
    await expect(vault.read()).rejects.toThrow(LockedError)
    await expect(vault.update(add('x'))).rejects.toThrow(LockedError)
  })

  it('applies overlapping changes in order, past one that throws', async () => {
    const { vault, newWorker } = await unlocked()
    const slow = async (contents) => add(`after ${(await vault.read()).keys.length}`)(contents)
    const changes = [slow, () => Promise.reject(new Error('no')), () => undefined, slow, add('last')]
    await Promise.allSettled(changes.map(vault.update))
    expect((await newWorker().read()).keys).toEqual(['secret one', 'after 1', 'after 2', 'last'])
  })

  it('leaves nothing that the old password opens', async () => {
    const { vault, local } = await unlocked()
    await expect(vault.changePassword('wrong', 'battery staple')).rejects.toThrow(WrongPasswordError)
    await vault.changePassword(PASSWORD, 'battery staple')
    expect(await vault.read()).toEqual(CONTENTS)
    expect(Object.values(local.items)).toEqual([local.items['vault.a'], local.items['vault.a']])
    await expect(vault.unlock(PASSWORD)).rejects.toThrow(WrongPasswordError)
    await vault.checkPassword('battery staple')
  })
})

describe('L3: auto-lock', () => {
  it('follows the wall clock across workers, and polling is no activity', async () => {
    const { vault, clock, newWorker, session } = await unlocked()
    await vault.setAutoLockMinutes(2)
    const deadline = clock.time + 120 * SECOND
    for (; clock.time < deadline; clock.time += 30 * SECOND) {
      await newWorker().update(add('poll'))
      expect([await newWorker().status(), await newWorker().deadline()]).toEqual(['unlocked', deadline])
    }
    await vault.touch()
    expect([await vault.status(), await vault.deadline(), await vault.autoLockMinutes()]).toEqual(['locked', null, 2])
    expect(session.items).toEqual({})
  })

  it('takes the glance with it, and stores none afterwards', async () => {
    const { vault, session } = await unlocked()
    await vault.leaveGlance('home')
    expect(session.items['vault.glance']).toEqual({ json: 'home', deadline: await vault.deadline() })
    await Promise.all([vault.leaveGlance('before'), vault.lock(), vault.leaveGlance('after')])
    expect(session.items).toEqual({})
  })

  it('is put off by activity', async () => {
    const { vault, clock } = await unlocked()
    clock.time += 600 * SECOND
    await vault.touch()
    expect(await vault.deadline()).toBe(clock.time + 900 * SECOND)
  })

  it('locks when the browser restarts or the clock is set back', async () => {
    const { vault, local, clock } = await unlocked()
    expect(await profile(local.items).vault.status()).toBe('locked')
    clock.time -= 3600 * SECOND
    expect(await vault.status()).toBe('locked')
  })

  it.each([0, 1.5, NaN, 1441])('refuses %s minutes', (minutes) =>
    expect(profile().vault.setAutoLockMinutes(minutes)).rejects.toThrow('1 to 1440'),
  )
})

describe('L4: damage', () => {
  const damages = {
    truncated: (text) => text.slice(0, -20),
    'changed in one character': (text) => text.replace('"revision":1', '"revision":9'),
    'changed in its version': (text) => text.replace('"version":1', '"version":3'),
    emptied: () => '',
    'of another type': () => null,
  }

  it.each(Object.entries(damages))('mends either copy when %s', async (_, damage) => {
    for (const key of ['vault.a', 'vault.b']) {
      const { vault, local } = profile({ 'vault.a': stored, 'vault.b': stored, [key]: damage(stored) })
      expect(await openBackup(utf8(await vault.rawCopy()), PASSWORD)).toEqual(CONTENTS)
      await vault.unlock(PASSWORD)
      expect(JSON.parse(local.items[key])).toEqual(JSON.parse(stored))
    }
  })

  it.each(Object.entries(damages))('is damaged, and overwrites nothing, when both are %s', async (_, damage) => {
    const items = { 'vault.a': damage(stored), 'vault.b': damage(stored) }
    const { vault, local } = profile(items)
    expect(await vault.status()).toBe('damaged')
    await expect(vault.unlock(PASSWORD)).rejects.toThrow(DamagedVaultError)
    await expect(vault.create(PASSWORD, CONTENTS)).rejects.toThrow(DamagedVaultError)
    expect(JSON.parse(await vault.rawCopy()).copies).toEqual(Object.values(items))
    expect(local.items).toEqual(items)
  })

  it('is damaged while reading throws, and opens again after', async () => {
    const { vault, local } = await unlocked()
    const repair = breakArea(local, ['get'])
    expect(await vault.status()).toBe('damaged')
    for (const call of [
      () => vault.create(PASSWORD, {}),
      () => vault.update(add('x')),
      vault.setAside,
      vault.rawCopy,
    ]) {
      await expect(call()).rejects.toThrow(DamagedVaultError)
    }
    repair()
    expect(await vault.read()).toEqual(CONTENTS)
  })

  it('sets vaults aside without losing any, even if storage is full', async () => {
    const { vault, local } = await unlocked()
    const repair = breakArea(local, ['set'])
    await expect(vault.setAside()).rejects.toThrow(VaultWriteError)
    repair()
    await vault.setAside()
    local.items['vault.b'] = 'torn'
    await vault.setAside()
    expect(await vault.status()).toBe('empty')
    const [first, second] = await vault.copiesSetAside()
    expect(await openBackup(utf8(first), PASSWORD)).toEqual(CONTENTS)
    expect(second).toContain('torn')
  })
})

describe('L5: failing writes', () => {
  it('shows the failure and keeps the old vault', async () => {
    const { vault, local } = await unlocked()
    breakArea(local, ['set'])
    await expect(vault.update(add('x'))).rejects.toThrow(VaultWriteError)
    await expect(vault.changePassword(PASSWORD, 'battery staple')).rejects.toThrow(VaultWriteError)
    await vault.lock()
    await vault.unlock(PASSWORD)
    expect(await vault.read()).toEqual(CONTENTS)
  })

  it.each(['vault.a', 'vault.b'])('never risks %s while it is the only intact copy', async (key) => {
    const { vault, local } = await unlocked()
    local.items = { [key]: stored }
    local.fault = (method, [written], apply) => (method === 'set' ? void (local.items[written] = '{"for') : apply())
    await expect(vault.update(add('x'))).rejects.toThrow(VaultWriteError)
    expect(await vault.read()).toEqual(CONTENTS)
  })

  it('keeps each change that reached one copy', async () => {
    const { vault, local, newWorker } = await unlocked()
    for (const key of ['x', 'y', 'z']) {
      breakArea(local, ['set'], 1)
      await vault.update(add(key))
      expect((await newWorker().read()).keys.at(-1)).toBe(key)
    }
  })

  it('removes a copy under the old password that it cannot replace', async () => {
    const { vault, local } = await unlocked()
    breakArea(local, ['set'], 1)
    await vault.changePassword(PASSWORD, 'battery staple')
    expect(Object.values(local.items)).not.toContain(stored)
    expect(await vault.read()).toEqual(CONTENTS)
  })

  it('says so if that copy cannot be removed either, and replaces it at the next unlock', async () => {
    const { vault, local } = await unlocked()
    const repair = breakArea(local, ['set', 'remove'], 1)
    await expect(vault.changePassword(PASSWORD, 'battery staple')).rejects.toThrow('The new password is set')
    repair()
    expect(await vault.status()).toBe('locked')
    await vault.unlock('battery staple')
    expect(Object.values(local.items)).not.toContain(stored)
  })
})
