import { spawn } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { InputError } from '@shared/failure'
import { useScratch } from '@tests/support/scratch'
import { openDatabase } from './database'
import { databasePath } from './folder'
import { migrations } from './migrations'
import { Store } from './store'

const scratch = useScratch()

const run = (request = { kind: 'patch' }, result = { recovery: [[0.1 + 0.2, null]] }) => ({
  kind: request.kind,
  title: "'); DROP TABLE runs; --",
  sentence: 'A sentence.',
  model: 'some/model',
  fingerprint: 'f',
  device: 'cpu',
  version: '0.1.0',
  startedAt: '2026-01-01T00:00:00.000Z',
  seconds: 1.5,
  request: { seed: 7, ...request },
  result,
})

function transportFile(bytes) {
  const path = join(scratch.folder(), 'mine.safetensors')
  writeFileSync(path, bytes)
  return { path, name: 'mine', info: { hash: hash('sha256', bytes) } }
}

function changeDatabase(folder, sql) {
  new Sqlite(databasePath(folder)).exec(sql).close()
}

test('a run and the settings come back exactly, after reopening', () => {
  const folder = join(scratch.folder(), 'new/study')
  const store = Store.openOrCreate(folder)
  const id = store.write(() => store.runs.add(run()))
  store.settings.set('device', 'webgpu')
  store.close()

  const reopened = Store.open(folder)
  expect(reopened.runs.get(id)).toEqual({ ...run(), id, seed: 7, tags: [], note: '' })
  expect(reopened.settings.get()).toEqual({ ...Store.openOrCreate(scratch.folder()).settings.get(), device: 'webgpu' })
  expect(() => reopened.runs.get(id + 1)).toThrow(InputError)
})

test('a run that fails half way leaves nothing', () => {
  const store = Store.openOrCreate(scratch.folder())
  expect(() => store.write(() => store.runs.add(run({ kind: 'patch' }, { notJson: 1n })))).toThrow(TypeError)
  expect(store.runs.list()).toEqual([])
})

test('listing runs reads neither requests nor results', () => {
  const store = Store.openOrCreate(scratch.folder())
  store.write(() => [store.runs.add(run()), store.runs.add(run())])
  changeDatabase(store.folder, 'DROP TABLE run_contents')
  expect(store.runs.list().map(({ id }) => id)).toEqual([2, 1])
})

test('a prompt set keeps its spaces, and adding it twice keeps one', () => {
  const store = Store.openOrCreate(scratch.folder())
  const rows = [{ row: 1, clean: ' a\u0000\ud800 ', corrupt: 'b', answers: [' c', 7] }]
  const prompts = { name: 'mine', origin: { kind: 'file', path: '/mine.jsonl' }, exact: false, rows }
  const { id } = store.promptSets.add(prompts)
  store.promptSets.add({ rows, ...prompts })
  expect(store.promptSets.list()).toMatchObject([{ id, name: 'mine', count: 1, paired: true, probed: false }])
  expect(store.promptSets.get(id)).toEqual(prompts)
})

test('a moved project finds its transports, also from stored requests', async () => {
  const [before, after] = [scratch.folder(), join(scratch.folder(), 'moved')]
  const store = Store.openOrCreate(before)
  const source = transportFile('weights')
  await store.transports.copyIn(source)
  store.transports.add(source)
  const lens = store.runs.add(run({ kind: 'lens', transports: [store.transports.locate(source.info.hash)] }))
  const fit = store.runs.add(run({ kind: 'fit', out: source.path }))
  store.close()
  renameSync(before, after)

  const moved = Store.open(after)
  const path = moved.transports.locate(source.info.hash)
  expect(path.startsWith(after)).toBe(true)
  expect(readFileSync(path, 'utf8')).toBe('weights')
  expect(moved.runs.get(lens).request.transports).toEqual([path])
  expect(moved.runs.get(fit).request.out).toBe(source.path)
})

test('a transport that changed after it was read is not stored', async () => {
  const store = Store.openOrCreate(scratch.folder())
  const source = transportFile('weights')
  writeFileSync(source.path, 'other weights')
  await expect(store.transports.copyIn(source)).rejects.toThrow(/changed while it was in use/)
  expect(readdirSync(join(store.folder, 'transports'))).toEqual([])
})

test.each([
  [
    'from a newer version',
    /Update Lensbench/,
    (folder) => {
      Store.openOrCreate(folder).close()
      changeDatabase(folder, 'PRAGMA user_version = 999')
    },
  ],
  ['of another program', /not a Lensbench project/, (folder) => changeDatabase(folder, 'CREATE TABLE theirs (x)')],
  [
    'that is no database',
    /not a Lensbench project/,
    (folder) => writeFileSync(databasePath(folder), 'notes '.repeat(99)),
  ],
])('a file %s is refused untouched', (_, message, prepare) => {
  const folder = scratch.folder()
  prepare(folder)
  const bytes = readFileSync(databasePath(folder))
  expect(() => Store.openOrCreate(folder)).toThrow(message)
  expect(() => Store.open(folder)).toThrow(InputError)
  expect(readFileSync(databasePath(folder)).equals(bytes)).toBe(true)
  expect(readdirSync(folder)).toEqual(['lensbench.sqlite'])
})

test('opening creates nothing, and a file is no place for a project', () => {
  const folder = join(scratch.folder(), 'absent')
  expect(() => Store.open(folder)).toThrow(/holds no Lensbench project/)
  expect(existsSync(folder)).toBe(false)
  expect(() => Store.openOrCreate(join(transportFile('x').path, 'study'))).toThrow(/is a file/)
})

test("a write waits for another process's write", async () => {
  const store = Store.openOrCreate(scratch.folder())
  const script = `
    const database = new (require('better-sqlite3'))(${JSON.stringify(databasePath(store.folder))})
    database.exec("BEGIN IMMEDIATE; INSERT INTO settings VALUES ('bos', 'false')")
    console.log('locked')
    setTimeout(() => database.exec('COMMIT'), 500)`
  const other = spawn(process.execPath, ['-e', script])
  await once(other.stdout, 'data')
  const bos = store.write(() => {
    const { bos } = store.settings.get()
    store.runs.add(run())
    return bos
  })
  expect(bos).toBe(false)
  expect(store.runs.list()).toHaveLength(1)
})

test('a migration leaves a backup in the old format, and one that fails changes nothing', () => {
  const store = Store.openOrCreate(scratch.folder())
  store.runs.add(run())
  store.close()
  const path = databasePath(store.folder)
  const before = readFileSync(path)
  const later = 'ALTER TABLE runs ADD COLUMN stars INTEGER NOT NULL DEFAULT 3'

  expect(() => openDatabase(path, [...migrations, later, 'not SQL'])).toThrow('syntax error')
  expect(readFileSync(path).equals(before)).toBe(true)

  const migrated = openDatabase(path, [...migrations, later])
  expect(migrated.prepare('SELECT stars, seconds FROM runs').all()).toEqual([{ stars: 3, seconds: 1.5 }])
  migrated.close()
  renameSync(`${path}.format-${migrations.length}.backup`, path)
  const restored = Store.open(store.folder)
  expect(restored.runs.get(1).result).toEqual(run().result)
  restored.close()
})
