import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { editConfig, idleWork } from '@tests/model-folder'
import { editTensors } from '@tests/raw-safetensors'
import { fixtures, useScratch } from '@tests/support/scratch'
import { openCheckpoint } from './checkpoint'

const scratch = useScratch()
const fingerprintOf = async (folder, work = idleWork) => (await openCheckpoint(folder, work)).info.fingerprint
const original = await fingerprintOf(join(fixtures, 'tiny-llama/model'))
const flipOneBit = (folder) =>
  editTensors(join(folder, 'model.safetensors'), (all) => (all['model.layers.1.mlp.up_proj.weight'].bytes[777] ^= 1))

function withConfig(changes) {
  const folder = scratch.copyOf('tiny-llama/model')
  editConfig(folder, changes)
  return fingerprintOf(folder)
}

test('is shared by a copy, in either spelling of the config', async () => {
  expect(await withConfig({ use_cache: false, rope_parameters: undefined, rope_theta: 500 })).toBe(original)
})

test.each([{ rms_norm_eps: 1e-5 }, { hidden_act: 'gelu' }, { rope_parameters: { rope_theta: 501 } }])(
  'changes with %j',
  async (changes) => expect(await withConfig(changes)).not.toBe(original),
)

test('changes with one bit of one weight', async () => {
  const folder = scratch.copyOf('tiny-llama/model')
  editTensors(join(folder, 'model.safetensors'), () => {})
  const before = await fingerprintOf(folder)
  flipOneBit(folder)
  expect(await fingerprintOf(folder)).not.toBe(before)
})

// Elsewhere the system's cache folder cannot be moved by a variable.
test.runIf(process.platform === 'linux')('reads a large file once, until it changes', async () => {
  vi.stubEnv('XDG_CACHE_HOME', scratch.folder())
  const folder = scratch.copyOf('tiny-llama/model')
  const padding = { dtype: 'U8', shape: [2 ** 25], bytes: Buffer.alloc(2 ** 25) }
  editTensors(join(folder, 'model.safetensors'), (all) => (all.padding = padding))
  const first = await fingerprintOf(folder)
  const report = vi.fn()
  expect(await fingerprintOf(folder, { ...idleWork, report })).toBe(first)
  expect(report).not.toHaveBeenCalled()
  flipOneBit(folder)
  expect(await fingerprintOf(folder, { ...idleWork, report })).not.toBe(first)
  expect(report).toHaveBeenCalled()
})
