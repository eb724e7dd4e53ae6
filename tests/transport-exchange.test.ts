// Other tools' lenses. tests/fixtures/lenses/make.py wrote them with PyTorch and tuned-lens, and gives their scores.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { writeSafetensors } from '../src/main/engine/model/safetensors'
import { startMockHub } from './mock-hub'
import { launch, useCommandLine } from './support/command-line'
import { differences, readTensors } from './support/reference-match'
import { fixtures, useScratch } from './support/scratch'

const folder = useScratch().copyOf('tiny-gpt2')
cpSync(join(fixtures, 'lenses'), folder, { recursive: true })
const lensbench = useCommandLine()
const { prompt, lastPosition } = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))
const { n_embd: width } = JSON.parse(readFileSync(join(folder, 'model/config.json'), 'utf8'))

const lensArgs = (transport) => ['lens', '--model', 'model', '--prompt', prompt, '--transport', transport]
const topsOf = (lane) => lane.layers.map(({ positions }) => positions.at(-1).top[0])

async function json(...args) {
  const { code, stdout, stderr } = await lensbench(folder, [...args, '--device', 'cpu', '--json'])
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}

async function expectRefusal(args, message) {
  expect(await lensbench(folder, args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) })
}

describe('import', () => {
  test.each(Object.keys(lastPosition))("%s gives PyTorch's scores, and is marked unverified", async (name) => {
    const { lanes, flags } = await json(...lensArgs(name))
    expect(differences(topsOf(lanes[1]), lastPosition[name])).toEqual([])
    expect(flags.map(({ code }) => code)).toContain('unverified')
    // Only layer 1 has a map that is not the identity.
    const differs = topsOf(lanes[1]).map(({ score }, layer) => Math.abs(score - topsOf(lanes[0])[layer].score) > 1e-4)
    expect(differs).toEqual([false, true, false])
  })

  test('a checkpoint is divided by its count, and is preliminary', async () => {
    const { transport } = await json('transport', 'import', 'checkpoint.pt', '--out', 'imported.safetensors')
    expect(transport).toMatchObject({ preliminary: true, origin: { sequences: 3 } })
    expect(readTensors(join(folder, 'imported.safetensors'))['J.0'].values.slice(0, 2)).toEqual([1, 0])
  })

  test('a pickle that names a class is refused', () =>
    expectRefusal(lensArgs('object.pt'), /asks for torch\.nn\.modules\.linear\.Linear.*Nothing was run/))

  test('a damaged or cut-off file is refused', async () => {
    const bytes = readFileSync(join(folder, 'views.pt'))
    writeFileSync(join(folder, 'cut.pt'), bytes.subarray(0, bytes.length / 2))
    await expectRefusal(lensArgs('cut.pt'), /cut\.pt/)
    writeFileSync(join(folder, 'flipped.pt'), bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 1))
    await expectRefusal(lensArgs('flipped.pt'), /checksum/)
  })

  test('a tuned lens for a deeper model is refused', async () => {
    cpSync(join(folder, 'tuned'), join(folder, 'deeper'), { recursive: true })
    const config = JSON.parse(readFileSync(join(folder, 'tuned/config.json'), 'utf8'))
    writeFileSync(join(folder, 'deeper/config.json'), JSON.stringify({ ...config, num_hidden_layers: 5 }))
    await expectRefusal(lensArgs('deeper'), /has no 4\.weight/)
  })

  test('from the hub, and then from its cache', async () => {
    const hub = await startMockHub({ 'lab/lenses': { folder: join(folder, 'tuned') } })
    const args = [...lensArgs('hf://lab/lenses'), '--json']
    const online = await launch(folder, args, { HF_ENDPOINT: hub.url, HF_HUB_OFFLINE: '' }).finally(() => hub.close())
    for (const { code, stdout, stderr } of [online, await launch(folder, args)]) {
      expect(code, stderr).toBe(0)
      expect(differences(topsOf(JSON.parse(stdout).lanes[1]), lastPosition.tuned)).toEqual([])
    }
    await expectRefusal(lensArgs('hf://lab/lenses/../x.pt'), /is not an address on the hub/)
  })
})

describe('export', () => {
  test.each([
    ['jacobian.safetensors', 'exported.pt'],
    ['tuned', 'exported'],
  ])('%s comes back bit for bit', async (source, out) => {
    await json('transport', 'export', source, '--out', out)
    await json('transport', 'import', source, '--out', 'before.safetensors')
    await json('transport', 'import', out, '--out', 'after.safetensors')
    expect(readTensors(join(folder, 'after.safetensors'))).toEqual(readTensors(join(folder, 'before.safetensors')))
  })

  test('float16 refuses a value that it would make infinite', async () => {
    const data = new Float32Array(width ** 2).fill(7e4)
    await writeSafetensors(join(folder, 'large.safetensors'), { 'J.0': { shape: [width, width], data } })
    await expectRefusal(['transport', 'export', 'large.safetensors', '--out', 'large.pt', '--type', 'float16'], /65504/)
    expect(existsSync(join(folder, 'large.pt'))).toBe(false)
  })

  test("a model's folder is not overwritten", () =>
    expectRefusal(['transport', 'export', 'tuned', '--out', 'model'], /would be replaced/))
})
