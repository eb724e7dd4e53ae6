// Seeded damage to each kind of file that we parse. Every outcome must be a result or a refusal with its cause.
import { createWriteStream, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { expect, test, vi } from 'vitest'
import { openPromise } from 'yauzl'
import { ZipFile } from 'yazl'
import { InputError } from '@shared/failure'
import { openCheckpoint } from '../src/main/engine/model/checkpoint'
import { readJacobianLens } from '../src/main/engine/transport/exchange/jacobian-lens'
import { readStored } from '../src/main/engine/transport/stored'
import { readCircuitFile } from '../src/main/prompts/circuit-file'
import { toMib } from '../src/main/prompts/mib-circuit'
import { RandomStream } from '../src/main/random/stream'
import { idleWork } from './model-folder'
import { fixtures, useScratch } from './support/scratch'

const scratch = useScratch()
const path = join(scratch.folder(), 'damaged')
const trials = Number(process.env.LENSBENCH_FUZZ ?? 400)
vi.setConfig({ testTimeout: 120_000 + 20 * trials })

/** Up to three bytes changed, dropped or repeated, among the first `reach`. */
function damage(bytes, reach, random) {
  let result = [...bytes.subarray(0, reach)]
  for (let count = random.below(3); count >= 0; count--) {
    const place = random.below(result.length)
    const choices = [[], [random.below(256)], [random.pick(result)], [result[place], result[place]]]
    result = result.toSpliced(place, 1, ...random.pick(choices))
  }
  return Buffer.concat([Buffer.from(result), bytes.subarray(reach)])
}

async function survive(bytes, reach, read) {
  const random = new RandomStream(0, 'damage')
  await read(bytes)
  let refused = 0
  for (let trial = 0; trial < trials; trial++) {
    await read(damage(bytes, reach, random)).catch((error) => {
      if (!(error instanceof InputError)) throw error
      refused++
    })
  }
  expect(refused).toBeGreaterThan(trials / 2)
}

const fromFile = (read) => (bytes) => (writeFileSync(path, bytes), read(path))

test("a transport's header", () => {
  const bytes = readFileSync(join(fixtures, 'tiny-gpt2/jacobian.safetensors'))
  return survive(bytes, 8 + bytes.readUInt32LE(), fromFile(readStored))
})

test("a model's header", () => {
  const folder = scratch.copyOf('tiny-llama/model')
  const bytes = readFileSync(join(folder, 'model.safetensors'))
  return survive(bytes, 8 + bytes.readUInt32LE(), async (damaged) => {
    writeFileSync(join(folder, 'model.safetensors'), damaged)
    await (await openCheckpoint(folder, idleWork)).loadWeights(idleWork)
  })
})

test("a circuit in MIB's format", () => {
  const mib = toMib({ nodes: ['a0.h1', 'm0'], keepMlps: false }, { layers: 1, heads: 2, parallel: false, width: 8 })
  const bytes = Buffer.from(JSON.stringify(mib))
  return survive(bytes, bytes.length, fromFile(readCircuitFile))
})

test('a circuit', () => {
  const bytes = readFileSync(join(fixtures, 'tiny-gpt2/heads-and-mlps.circuit.json'))
  return survive(bytes, bytes.length, fromFile(readCircuitFile))
})

test('a pickle, in an archive whose checksums are right', async () => {
  const original = await openPromise(join(fixtures, 'lenses/half.pt'), { autoClose: false })
  const entries = new Map()
  for await (const entry of original.eachEntry()) {
    entries.set(entry.fileName, await buffer(await original.openReadStreamPromise(entry)))
  }
  original.close()
  const pickle = entries.get('half/data.pkl')
  await survive(pickle, pickle.length, async (bytes) => {
    const zip = new ZipFile()
    for (const [name, content] of entries)
      zip.addBuffer(content === pickle ? bytes : content, name, { compress: false })
    zip.end()
    await pipeline(zip.outputStream, createWriteStream(path))
    return readJacobianLens(path, 'damaged')
  })
})
