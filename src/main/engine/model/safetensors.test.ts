import { appendFileSync, readdirSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { refusalOf } from '@tests/model-folder'
import { float32, rawSafetensors, readRaw, withHeader } from '@tests/raw-safetensors'
import { useScratch } from '@tests/support/scratch'
import { openSafetensors, readFloats, writeSafetensors } from './safetensors'

const scratch = useScratch()
function fileOf(content) {
  const path = join(scratch.folder(), 'model.safetensors')
  writeFileSync(path, content)
  return path
}
const tensorIn = async (path, name = 'x') => (await openSafetensors(path)).tensors.get(name)
const halves = (dtype, bits) =>
  tensorIn(
    fileOf(rawSafetensors({ x: { dtype, shape: [bits.length], bytes: Buffer.from(Uint16Array.from(bits).buffer) } })),
  )

test('widens every float16 as the language does', async () => {
  const bits = Uint16Array.from({ length: 2 ** 16 }, (_, each) => each)
  expect([...(await readFloats(await halves('F16', bits)))]).toEqual([...new Float16Array(bits.buffer)])
})

test('widens bfloat16, whole or in part', async () => {
  const tensor = await halves('BF16', [0x3f80, 0xc049, 0x8000, 0x0001, 0x7f7f, 0xff80, 0x7fc0])
  const values = [1, -3.140625, -0, 2 ** -133, 255 * 2 ** 120, -Infinity, NaN]
  expect([...(await readFloats(tensor))]).toEqual(values)
  expect([...(await readFloats(tensor, 1, 4))]).toEqual(values.slice(1, 4))
  await expect(readFloats(tensor, 0, 8)).rejects.toThrow(RangeError)
})

// The file is sparse, which Windows does not make by itself.
test.skipIf(process.platform === 'win32')('reads a tensor that lies past 4 GB', async () => {
  const gap = 2 ** 32 + 4
  const start = withHeader(
    {
      before: { dtype: 'F32', shape: [gap / 4], data_offsets: [0, gap] },
      x: { dtype: 'F32', shape: [2], data_offsets: [gap, gap + 8] },
    },
    Buffer.alloc(0),
  )
  const path = fileOf(start)
  truncateSync(path, start.length + gap)
  appendFileSync(path, float32([2], [1.5, -2]).bytes)
  expect([...(await readFloats(await tensorIn(path)))]).toEqual([1.5, -2])
})

const entry = (start, end, shape = [2]) => ({ dtype: 'F32', shape, data_offsets: [start, end] })
test.each([
  ['not a safetensors file', Buffer.alloc(0)],
  ['not a safetensors file', 'version https://git-lfs.github.com/spec/v1\n'],
  ['cut off inside its header', withHeader({ x: entry(0, 8) }, Buffer.alloc(8)).subarray(0, 20)],
  ['x is cut off', withHeader({ x: entry(0, 8) }, Buffer.alloc(7))],
  ['y overlaps another', withHeader({ x: entry(0, 8), y: entry(4, 12) }, Buffer.alloc(12))],
  ['x has 8 bytes, which is not F32 of shape [3]', withHeader({ x: entry(0, 8, [3]) }, Buffer.alloc(8))],
  ['x.shape.0 is -2', withHeader({ x: entry(0, 8, [-2]) }, Buffer.alloc(8))],
])('refuses a faulty file: %s', async (message, content) => {
  expect(await refusalOf(openSafetensors(fileOf(content)))).toContain(message)
})

test('notices a file that shrinks after it was opened', async () => {
  const tensor = await tensorIn(fileOf(rawSafetensors({ x: float32([2], [1, 2]) })))
  truncateSync(tensor.path, tensor.offset + 4)
  expect(await refusalOf(readFloats(tensor))).toContain('cut off while it was being read')
})

test('writes aligned tensors and metadata, and leaves no draft', async () => {
  const folder = scratch.folder()
  const path = join(folder, 'out.safetensors')
  await writeSafetensors(path, { x: { shape: [1, 2], data: Float32Array.of(1, 2, 3).subarray(1) } }, { note: 'é' })
  expect(readRaw(path)).toMatchObject({ x: float32([1, 2], [2, 3]) })
  expect((await openSafetensors(path)).metadata).toEqual({ note: 'é' })
  expect((await tensorIn(path)).offset % 8).toBe(0)
  expect(readdirSync(folder)).toEqual(['out.safetensors'])
})
