// Input past a limit of docs/files.md is refused by name, by a command that may take 1 GB and 20 seconds.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createWriteStream, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text as textOf } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { expect, test } from 'vitest'
import { ZipFile } from 'yazl'
import { peakOfTree } from '../bench/measure.js'
import { readWhole, withArchive } from '../src/main/files/archive'
import { launcher } from './support/command-line'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const mebibyte = 2 ** 20

const text = (content) => (path) => writeFileSync(path, content())
const sparse = (start, size) => (path) => (writeFileSync(path, start), truncateSync(path, size))
const length = (bytes) => Buffer.from(BigUint64Array.of(BigInt(bytes)).buffer)
const deep = () => '['.repeat(10 * mebibyte)

const zip = (files) => async (path) => {
  const archive = new ZipFile()
  for (const [name, content] of Object.entries(await files())) archive.addBuffer(Buffer.from(content, 'latin1'), name)
  archive.end()
  await pipeline(archive.outputStream, createWriteStream(path))
}
const bomb = (name) => zip(() => ({ [name]: Buffer.alloc(80 * mebibyte) }))

// Pickles, opcode by opcode. A storage of 2¹⁸ floats is viewed with the shape given, and kept as memo 0.
const word = (value) => `J${Buffer.from(Int32Array.of(value).buffer).toString('latin1')}`
const tensor = (shape) =>
  `ctorch._utils\n_rebuild_tensor_v2\n((Vstorage\nctorch\nFloatStorage\nV0\ntQK\0(${shape}t(K\0K\0ttRq\0`
const lens = (layers) => zip(() => ({ 'a/data.pkl': `}VJ\n}(${layers}us.`, 'a/data/0': Buffer.alloc(mebibyte) }))
const manyCopies = Array.from({ length: 50_000 }, (_, layer) => `${word(layer + 1)}h\0`).join('')
const doubling = `K\0q\0${'h\0\x86q\0'.repeat(200)}`

const withFarCell = () =>
  withArchive(join(import.meta.dirname, 'fixtures/sheets/titled.xlsx'), async (files) => {
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    const edited = async (file) =>
      Buffer.from(await readWhole(file))
        .toString('latin1')
        .replace('</sheetData>', far)
    return Object.fromEntries(await Promise.all(files.map(async (file) => [file.name, await edited(file)])))
  })

const commands = {
  transport: (name) => ['transport', 'show', name],
  circuit: (name) => ['circuit', name, '--out', 'out'],
  prompts: (name) => ['check', '--model', 'model', '--device', 'cpu', '--prompts', name],
  corpus: (name) => ['fit', 'jacobian', '--model', 'model', '--corpus', name, '--out', 'out'],
  pack: (name) => ['project', 'unpack', name, '--project', 'study'],
  model: () => ['lens', '--model', 'model', '--device', 'cpu', '--prompt', 'When'],
}

test.each([
  ['transport', 'long.safetensors', /header of more than 16 MiB/, sparse(length(90 * mebibyte), 100 * mebibyte)],
  [
    'transport',
    'deep.safetensors',
    /more than 64 deep/,
    text(() => Buffer.concat([length(10 * mebibyte), Buffer.from(deep())])),
  ],
  ['transport', 'bomb.pt', /200 times its size/, bomb('a/data.pkl')],
  ['transport', 'long.pt', /data\.pkl has more than 1 MiB/, zip(() => ({ 'a/data.pkl': '('.repeat(2 * mebibyte) }))],
  ['transport', 'copies.pt', /far larger than the file/, lens(`K\0${tensor(word(512).repeat(2))}${manyCopies}`)],
  ['transport', 'flat.pt', /not a vector or a matrix/, lens(`K\0${tensor(`I${2 ** 52}\nK\0`)}`)],
  ['transport', 'key.pt', /not a Jacobian lens/, zip(() => ({ 'a/data.pkl': `}${doubling}K\0s.` }))],
  ['circuit', 'deep.json', /more than 64 deep/, text(deep)],
  ['circuit', 'huge.json', /larger than 256 MiB/, sparse('{', 8192 * mebibyte)],
  ['prompts', 'deep.jsonl', /more than 64 deep/, text(() => `{"clean": ${deep()}`)],
  ['prompts', 'deep.csv', /not JSON/, text(() => `clean,answers\nWhen,${deep()}'a'${deep().replaceAll('[', ']')}`)],
  ['prompts', 'far.xlsx', /spans more than 33,554,432 cells/, zip(withFarCell)],
  ['prompts', 'bomb.xlsx', /200 times its size/, bomb('xl/worksheets/sheet1.xml')],
  ['corpus', 'endless.txt', /line of more than 16 MiB/, sparse('When', 8192 * mebibyte)],
  ['pack', 'bomb.lensbench', /200 times its size/, bomb('lensbench.sqlite')],
  ['model', 'model/config.json', /more than 64 deep/, text(deep)],
  ['model', 'model/config.json', /n_layer is 1000000000/, text(() => '{"model_type": "gpt2", "n_layer": 1000000000}')],
])('the %s %s: %s', async (kind, name, message, write) => {
  const folder = scratch.copyOf('tiny-gpt2')
  await write(join(folder, name))
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=512' }
  const child = spawn(process.execPath, [launcher, ...commands[kind](name)], { cwd: folder, env, timeout: 20_000 })
  let peak = 0
  const sampler = setInterval(() => (peak = Math.max(peak, peakOfTree(child.pid))), 10)
  const [stderr, [code]] = await Promise.all([textOf(child.stderr), once(child, 'close')])
  clearInterval(sampler)
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)])
  expect(peak).toBeLessThan(1e9)
})
