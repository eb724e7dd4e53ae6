// A safetensors file is the header's length in 8 bytes, a JSON header, and the tensors' bytes, little-endian.
import { open, writeFile, type FileHandle } from 'node:fs/promises'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import { replaceFile } from '../../files/replace-file'
import { parseJsonWith, unreadable } from './files'
import { widenBfloat16, widenFloat16 } from './widen'

export interface StoredTensor {
  path: string
  name: string
  dtype: string
  shape: number[]
  /** Where its bytes start in the file. */
  offset: number
}

export interface Safetensors {
  metadata: Record<string, string>
  tensors: Map<string, StoredTensor>
}

const FLOAT_BYTES = new Map([
  ['F32', 4],
  ['F16', 2],
  ['BF16', 2],
])
/** Room for about 100,000 tensors. */
const MAX_HEADER_BYTES = 2 ** 24
/** Node reads less than 2 GiB a call. */
const MAX_READ_BYTES = 2 ** 30
const REMEDY = 'Download, copy or save it again.'

const count = z.int().nonnegative()
const headerSchema = z
  .object({ __metadata__: z.record(z.string(), z.string()).nullish() })
  .catchall(z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }))

export const elementCount = (shape: readonly number[]): number => shape.reduce((product, size) => product * size, 1)

/** Reads the header alone, and checks that every tensor lies inside the file. Holds nothing open. */
export function openSafetensors(path: string): Promise<Safetensors> {
  return withFile(path, async (file) => {
    const { size } = await file.stat()
    const length = size < 8 ? Infinity : Number((await fill(file, path, Buffer.alloc(8), 0)).readBigUInt64LE())
    if (length > size - 8)
      throw new InputError(`${path} is not a safetensors file, or is cut off inside its header. ${REMEDY}`)
    if (length > MAX_HEADER_BYTES)
      throw new InputError(`${path} has a header of more than ${MAX_HEADER_BYTES / 2 ** 20} MiB. Save it in shards.`)
    const header = await fill(file, path, Buffer.alloc(length), 8)
    const { __metadata__: metadata, ...entries } = parseJsonWith(
      header.toString(),
      headerSchema,
      `The header of ${path}`,
    )

    const tensors = new Map<string, StoredTensor>()
    let previousEnd = 0
    const inFileOrder = Object.entries(entries).sort(
      ([, { data_offsets: a }], [, { data_offsets: b }]) => a[0] - b[0] || a[1] - b[1],
    )
    for (const [name, { dtype, shape, data_offsets }] of inFileOrder) {
      const [start, end] = data_offsets
      const refuse = (cause: string) => new InputError(`${path}: the tensor ${name} ${cause}. ${REMEDY}`)
      const bytes = FLOAT_BYTES.get(dtype)
      if (8 + length + end > size) throw refuse(`is cut off: the file ends at byte ${size}, not ${8 + length + end}`)
      if (start < previousEnd || end < start) throw refuse('overlaps another')
      if (bytes && end - start !== bytes * elementCount(shape)) {
        throw refuse(`has ${end - start} bytes, which is not ${dtype} of shape [${shape.join(', ')}]`)
      }
      tensors.set(name, { path, name, dtype, shape, offset: 8 + length + start })
      previousEnd = end
    }
    return { metadata: metadata ?? {}, tensors }
  })
}

/** The bytes of one element. Refuses every type but the three float types. */
export function floatBytes({ path, name, dtype }: StoredTensor): number {
  const bytes = FLOAT_BYTES.get(dtype)
  if (bytes) return bytes
  throw new InputError(
    `${path}: the tensor ${name} has the type ${dtype}. Use an unquantised copy in float32, float16 or bfloat16.`,
  )
}

/** The elements from `start` up to `end` as float32; by default, all. */
export async function readFloats(
  tensor: StoredTensor,
  start = 0,
  end = elementCount(tensor.shape),
): Promise<Float32Array> {
  if (start < 0 || end > elementCount(tensor.shape)) throw new RangeError(`${start}–${end} is outside ${tensor.name}`)
  const bytes = floatBytes(tensor)
  const floats = new Float32Array(end - start)
  const target = new Uint8Array(floats.buffer, (4 - bytes) * floats.length)
  await withFile(tensor.path, (file) => fill(file, tensor.path, target, tensor.offset + start * bytes))
  if (tensor.dtype === 'F16') widenFloat16(floats)
  if (tensor.dtype === 'BF16') widenBfloat16(floats)
  return floats
}

/** `path` holds either what it held before or the whole new file, whenever the process dies. */
export async function writeSafetensors(
  path: string,
  tensors: Record<string, { shape: readonly number[]; data: Float32Array }>,
  metadata: Record<string, string> = {},
): Promise<void> {
  let end = 0
  const entries = Object.entries(tensors).map(([name, { shape, data }]) => {
    if (data.length !== elementCount(shape)) throw new RangeError(`${name} does not have the shape [${shape.join()}]`)
    return [name, { dtype: 'F32', shape, data_offsets: [end, (end += data.byteLength)] }]
  })
  const json = Buffer.from(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }))
  // Padded with spaces, so that readers that map the file find the floats aligned.
  const header = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ')
  header.writeBigUInt64LE(BigInt(header.length - 8))
  json.copy(header, 8)
  const body = Object.values(tensors).map(({ data }) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength))

  await replaceFile(path, (draft) => writeFile(draft, [header, ...body], { flush: true }))
}

async function withFile<Result>(path: string, use: (file: FileHandle) => Promise<Result>): Promise<Result> {
  let file: FileHandle | undefined
  try {
    return await use((file = await open(path)))
  } catch (error) {
    throw unreadable(path, error)
  } finally {
    await file?.close()
  }
}

async function fill<Bytes extends Uint8Array>(file: FileHandle, path: string, target: Bytes, position: number) {
  for (let done = 0; done < target.length;) {
    const { bytesRead } = await file.read(target, done, Math.min(target.length - done, MAX_READ_BYTES), position + done)
    if (bytesRead === 0) throw new InputError(`${path} was cut off while it was being read. ${REMEDY}`)
    done += bytesRead
  }
  return target
}
