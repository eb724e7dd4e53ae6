// Opening a model by its id, against a mock of the hub.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { openCheckpoint } from '../src/main/engine/model/checkpoint'
import { startMockHub } from './mock-hub'
import { idleWork, refusalOf } from './model-folder'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const [gpt2, llama, sharded] = ['gpt2', 'llama', 'llama3'].map((name) => join(fixtures, `tiny-${name}/model`))
const weights = readFileSync(join(gpt2, 'model.safetensors'))
const TOKEN = 'hf_madeUpForThisTest'
const MODELS = {
  'lab/tiny': { folder: gpt2, files: { 'pytorch_model.bin': 'not needed' } },
  'lab/tiny@step1000': { folder: llama },
  'lab/tiny@refs/pr/2': { folder: llama },
  'lab/sharded': { folder: sharded },
  'lab/gated': { folder: gpt2, gatedBy: TOKEN },
  'lab/bare': { folder: gpt2, files: { 'tokenizer_config.json': null } },
  'lab/mamba': { folder: gpt2, files: { 'config.json': '{"model_type": "mamba"}' } },
  'lab/weightless': { folder: gpt2, files: { 'model.safetensors': null } },
  'lab/wordless': { folder: gpt2, files: { 'tokenizer.json': null } },
}
const UNSET = [
  ...['HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE', 'HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE'],
  ...['HF_TOKEN', 'HUGGING_FACE_HUB_TOKEN', 'HF_TOKEN_PATH', 'HF_HUB_DISABLE_IMPLICIT_TOKEN'],
]

let hub, home
beforeEach(async () => {
  hub = await startMockHub(MODELS)
  for (const name of UNSET) vi.stubEnv(name, undefined)
  vi.stubEnv('HF_ENDPOINT', hub.url)
  vi.stubEnv('HF_HOME', (home = scratch.folder()))
})
afterEach(() => hub.close())

const open = async (source, work = idleWork) => (await openCheckpoint(source, work)).info
const cached = (...path) => join(home, 'hub/models--lab--tiny', ...path)
const cachedWeights = () => cached('snapshots', hub.commitOf('lab/tiny'), 'model.safetensors')
const weightRequests = () => hub.requests.filter(({ server, method }) => server === 'storage' && method === 'GET')
const expectWholeWeights = () => expect(readFileSync(cachedWeights()).equals(weights)).toBe(true)

async function cancelAfter(bytes) {
  hub.faults.stallAfter = bytes
  const controller = new AbortController()
  const before = readFileSync(join(gpt2, 'tokenizer.json')).length
  const report = ({ stage, done }) => stage.startsWith('Downloading') && done === before + bytes && controller.abort()
  await expect(open('lab/tiny', { signal: controller.signal, report })).rejects.toMatchObject({ name: 'AbortError' })
  delete hub.faults.stallAfter
}

describe('a download', () => {
  test("is the same model as the folder, in the layout of Python's cache, with only the files in use", async () => {
    const commit = hub.commitOf('lab/tiny')
    expect(await open('lab/tiny')).toEqual({ ...(await open(gpt2)), source: 'lab/tiny', commit })
    expect(readFileSync(cached('refs/main'), 'utf8')).toBe(commit)
    expect(readdirSync(cached('snapshots', commit))).toEqual(readdirSync(gpt2))
    expect(readdirSync(cached('blobs'))).toHaveLength(4)
    const blob = cached('blobs', createHash('sha256').update(weights).digest('hex'))
    expect(readFileSync(blob).equals(weights)).toBe(true)
    if (process.platform !== 'win32') expect(realpathSync(cachedWeights())).toBe(blob)
  })

  test('takes every shard', async () => {
    expect((await open('lab/sharded')).fingerprint).toBe((await open(sharded)).fingerprint)
  })

  test('takes a branch or a commit, and fetches no file twice', async () => {
    const commit = hub.commitOf('lab/tiny@step1000')
    expect(await open(`lab/tiny@${commit}`)).toMatchObject({ family: 'llama', commit })
    expect(await open('lab/tiny@step1000')).toMatchObject({ family: 'llama', commit, source: 'lab/tiny@step1000' })
    expect((await open('lab/tiny@refs/pr/2')).commit).toBe(hub.commitOf('lab/tiny@refs/pr/2'))
    expect(weightRequests()).toHaveLength(1)
    expect((await open('lab/tiny')).family).toBe('gpt2')
  })

  test('reports progress up to its whole size', async () => {
    hub.faults.pauseMs = 2
    const reports = []
    await open('lab/tiny', {
      ...idleWork,
      report: (each) => each.stage === 'Downloading lab/tiny' && reports.push(each),
    })
    const total = weights.length + readFileSync(join(gpt2, 'tokenizer.json')).length
    const done = reports.map((each) => each.done)
    expect(done).toEqual(done.toSorted((a, b) => a - b))
    expect(done.some((bytes) => bytes > total / 4 && bytes < total)).toBe(true)
    expect(reports.at(-1)).toMatchObject({ unit: 'bytes', done: total, total })
  })

  test('is made once by two who ask together', async () => {
    hub.faults.pauseMs = 5
    const [first, second] = await Promise.all([open('lab/tiny'), open('lab/tiny')])
    expect(first).toEqual(second)
    expect(weightRequests()).toHaveLength(1)
  })

  test.each([false, true])('resumes after a cancel (the server ignores ranges: %s)', async (ignoreRange) => {
    await cancelAfter(50_000)
    expect(existsSync(cachedWeights())).toBe(false)
    hub.faults.ignoreRange = ignoreRange
    await open('lab/tiny')
    expect(weightRequests().map(({ range }) => range)).toEqual([undefined, 'bytes=50000-'])
    expectWholeWeights()
  })

  test('starts afresh when the part that it kept was damaged', async () => {
    await cancelAfter(50_000)
    const partial = readdirSync(cached('blobs')).find((name) => name.endsWith('.incomplete'))
    writeFileSync(cached('blobs', partial), Buffer.alloc(50_000))
    await open('lab/tiny')
    expectWholeWeights()
  })

  test('goes on by itself when the connection drops', async () => {
    hub.faults.dropAfter = 100_000
    await open('lab/tiny')
    expect(weightRequests().map(({ range }) => range)).toEqual([undefined, 'bytes=100000-', 'bytes=200000-'])
    expectWholeWeights()
  })

  test('keeps nothing of a file with the wrong hash', async () => {
    hub.faults.corrupt = true
    expect(await refusalOf(open('lab/tiny'))).toContain('model.safetensors of lab/tiny arrived damaged')
    expect(existsSync(cachedWeights())).toBe(false)
    expect(readdirSync(cached('blobs'))).toHaveLength(3)
    hub.faults.corrupt = false
    await open('lab/tiny')
    expectWholeWeights()
  })

  test('gives up on a server that stays down', async () => {
    hub.faults.status = 503
    expect(await refusalOf(open('lab/tiny'))).toContain('HTTP 503 for model.safetensors')
    expect(weightRequests()).toHaveLength(3)
  })

  test.each([
    ['lab/tyni', 'Check the spelling'],
    ['lab/tiny@step7', 'has no revision "step7"'],
    ['lab/mamba', '"mamba" is not supported'],
    ['lab/weightless', 'has no model.safetensors'],
    ['lab/wordless', 'has no tokenizer.json'],
  ])('of %s is refused before any weights are fetched', async (source, message) => {
    expect(await refusalOf(open(source))).toContain(message)
    expect(weightRequests()).toEqual([])
  })

  test.each(['x-repo-commit', 'x-linked-etag'])('takes no path from %s', async (header) => {
    hub.faults.headers = { [header]: '../../elsewhere' }
    expect(await refusalOf(open('lab/tiny'))).toContain('no valid commit and hash')
    expect(readdirSync(home)).toEqual([])
  })
})

describe('without the network', () => {
  test.each(['lab/tiny', 'lab/tiny@step1000', 'lab/sharded', 'lab/bare'])(
    '%s opens with no request',
    async (source) => {
      const info = await open(source)
      hub.requests.length = 0
      expect(await open(source)).toEqual(info)
      expect(hub.requests).toEqual([])
    },
  )

  test("a model opens from another client's cache, which may lack the tokenizer's settings", async () => {
    const info = await open('lab/tiny')
    rmSync(cached('snapshots', info.commit, 'tokenizer_config.json'))
    await hub.close()
    expect(await open('lab/tiny')).toEqual(info)
  })

  test('one that is not cached gets the cause', async () => {
    await hub.close()
    expect(await refusalOf(open('lab/tiny'))).toMatch(/connection to 127\.0\.0\.1:\d+ failed \(ECONNREFUSED\)/)
  })

  test('HF_HUB_OFFLINE forbids every request', async () => {
    await cancelAfter(50_000)
    await open('lab/sharded')
    hub.requests.length = 0
    vi.stubEnv('HF_HUB_OFFLINE', 'true')
    expect((await open('lab/sharded')).family).toBe('llama')
    expect(await refusalOf(open('lab/bare'))).toContain('it is not in the cache. Unset HF_HUB_OFFLINE')
    expect(await refusalOf(open('lab/tiny'))).toContain('its model.safetensors is not in the cache')
    expect(hub.requests).toEqual([])
  })
})

describe('the cache', () => {
  test('is HF_HUB_CACHE before HF_HOME', async () => {
    vi.stubEnv('HF_HUB_CACHE', '$HF_HOME/elsewhere')
    await open('lab/tiny')
    expect(readdirSync(home)).toEqual(['elsewhere'])
    expect(readdirSync(join(home, 'elsewhere'))).toContain('models--lab--tiny')
  })

  test('is under XDG_CACHE_HOME without either', async () => {
    vi.stubEnv('HF_HOME', undefined)
    vi.stubEnv('XDG_CACHE_HOME', home)
    await open('lab/tiny')
    expect(readdirSync(join(home, 'huggingface/hub'))).toContain('models--lab--tiny')
  })

  test('is named when it cannot be written', async () => {
    writeFileSync(join(home, 'hub'), '')
    expect(await refusalOf(open('lab/tiny'))).toMatch(/Cannot write to .*models--lab--tiny.*HF_HUB_CACHE/)
  })
})

describe('the token', () => {
  const saveLogin = (token) => writeFileSync(join(home, 'token'), `${token}\n`)

  test('is asked for by a gated model', async () => {
    expect(await refusalOf(open('lab/gated'))).toBe(
      `lab/gated is gated. Accept its terms at ${hub.url}/lab/gated, then set HF_TOKEN to an access token, ` +
        'or run "hf auth login".',
    )
  })

  test.each([
    ['the saved login', () => saveLogin(TOKEN)],
    ['HF_TOKEN, before the saved login', () => (saveLogin('hf_older'), vi.stubEnv('HF_TOKEN', TOKEN))],
  ])('comes from %s, and goes to the hub alone', async (_, logIn) => {
    logIn()
    const reports = []
    const info = await open('lab/gated', { ...idleWork, report: (progress) => reports.push(progress) })
    const sent = new Set(hub.requests.map(({ server, authorization }) => `${server} ${authorization}`))
    expect(sent).toEqual(new Set([`hub Bearer ${TOKEN}`, 'storage undefined']))
    expect(JSON.stringify([info, reports])).not.toContain(TOKEN)
  })

  test.each([
    ['check that your token', { HF_TOKEN: 'hf_secret' }],
    ['characters that no token has', { HF_TOKEN: 'hf_secret\nmore' }],
    ['without a login', { HF_ENDPOINT: 'http://me:hf_secret@127.0.0.1' }],
  ])('is never in a message: %s', async (cause, env) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
    const message = await refusalOf(open('lab/gated'))
    expect(message).toContain(cause)
    expect(message).not.toContain('secret')
  })
})
