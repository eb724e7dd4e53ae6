import { expect, test } from 'vitest'
import { launch } from './support/command-line'
import { useScratch } from './support/scratch'

const scratch = useScratch()
const lens = ['lens', '--model', 'model', '--prompt', 'When', '--json']

test('auto leaves the software adapter alone, and the run names its device', async () => {
  const { stdout, stderr } = await launch(scratch.copyOf('tiny-gpt2'), lens)
  expect(JSON.parse(stdout), stderr).toMatchObject({ device: 'cpu', flags: [] })
})

test.runIf(process.platform === 'linux')(
  'WebGPU without a driver is an error when named, and no harm to auto',
  async () => {
    const folder = scratch.copyOf('tiny-gpt2')
    const noDriver = { VK_ICD_FILENAMES: 'absent.json' }
    const named = await launch(folder, [...lens, '--device', 'webgpu'], noDriver)
    expect(named).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/webgpu is not available.*auto or cpu/s),
    })
    expect(JSON.parse((await launch(folder, lens, noDriver)).stdout)).toMatchObject({ device: 'cpu', flags: [] })
  },
)

test('a model beyond the memory budget is refused, with the figures', async () => {
  const { code, stderr } = await launch(scratch.copyOf('tiny-gpt2'), lens, { LENSBENCH_MEMORY_GB: '0.25' })
  expect(code).toBe(2)
  expect(stderr).toMatch(/needs [\d.]+ GB for its weights.*cpu has 0\.250 GB/)
})
