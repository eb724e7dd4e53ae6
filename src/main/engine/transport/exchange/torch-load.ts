// What `torch.save` writes: a zip archive with a pickle, `<name>/data.pkl`, and each storage's bytes in
// `<name>/data/<key>`. A pickle asks for functions by name. Only the few below exist here, and they only build data.
import { Parser } from 'pickleparser'
import { z } from 'zod'
import { InputError } from '@shared/failure'
import { readWhole, unpackedSize, withArchive } from '../../../files/archive'
import { unreadable } from '../../model/files'
import { widenBfloat16, widenFloat16 } from '../../model/widen'
import { sizeOf } from '../../tensor/shape'
import type { Values } from '../stored'

/** A lens of a hundred layers has a pickle of 20 kB, and at a width of 8,192 a storage of 256 MiB for each. */
const mostBytes = { pickle: 2 ** 20, storage: 2 ** 30 - 1 }
/** Tensors may share a storage, so a small file could ask for any number of copies. */
const mostSharedValues = 2 ** 26

/** The entries of a saved dictionary that have a name. Any other key may be too large to print. */
export const fieldsOf = (saved: unknown): Record<string, unknown> =>
  Object.fromEntries(saved instanceof Map ? [...saved].filter(([key]) => typeof key === 'string') : [])

function widened(bytes: Uint8Array, widen: (floats: Float32Array) => void): Float32Array {
  const floats = new Float32Array(bytes.length / 2)
  new Uint8Array(floats.buffer, bytes.length).set(bytes)
  widen(floats)
  return floats
}

const decoders: Record<string, (bytes: Uint8Array) => Float32Array | Float64Array> = {
  DoubleStorage: ({ buffer }) => new Float64Array(buffer),
  FloatStorage: ({ buffer }) => new Float32Array(buffer),
  HalfStorage: (bytes) => widened(bytes, widenFloat16),
  BFloat16Storage: (bytes) => widened(bytes, widenBfloat16),
}

const count = z.int().nonnegative()
const storageSchema = z.tuple([z.literal('storage'), z.enum(Object.keys(decoders)), z.string()], z.unknown())
const viewSchema = z.tuple([storageSchema, count, z.array(count.min(1)).max(2), z.array(count).max(2)], z.unknown())

/** A tensor as the pickle describes it: a storage, an offset, a shape and strides. */
export class TorchTensor {
  constructor(readonly view: z.infer<typeof viewSchema>) {
    // A pickle can set fields on what it has built.
    Object.freeze(this)
  }
}

const known = new Map<string, unknown>([
  ['collections.OrderedDict', () => new Map()],
  ['torch._utils._rebuild_tensor_v2', (...view: unknown[]) => new TorchTensor(viewSchema.parse(view))],
  ['torch._utils._rebuild_parameter', (tensor: unknown) => tensor],
  ...Object.keys(decoders).map((name) => [`torch.${name}`, name] as const),
])

function unpickle(bytes: Uint8Array, place: string): unknown {
  const resolve = (module: string, name: string) => {
    const found = known.get(`${module}.${name}`)
    if (found) return found as () => unknown
    throw new InputError(
      `${place} asks for ${module}.${name}, and only float tensors and plain data are read. Nothing was run. ` +
        'Save the lens with its own save method, not as a Python object.',
    )
  }
  const options = { nameResolver: { resolve }, persistentResolver: { resolve: (id: unknown) => id } }
  return new Parser({ ...options, unpicklingTypeOfDictionary: 'Map' }).parse(bytes)
}

function gather(storage: Float32Array | Float64Array, [, offset, shape, strides]: TorchTensor['view']): Values {
  const last = shape.reduce((place, extent, axis) => place + (extent - 1) * strides[axis]!, offset)
  if (!(last < storage.length)) throw new Error('a tensor lies outside its storage')
  // With strides of zero, a few bytes could ask for any amount of memory.
  if (sizeOf(shape) > storage.length) throw new Error('a tensor is larger than its storage')
  const [columns = 1, rows = 1] = shape.toReversed()
  const [columnStride = 0, rowStride = 0] = strides.toReversed()
  const data = new Float32Array(sizeOf(shape))
  for (let row = 0; row < rows; row++) {
    const start = offset + row * rowStride
    for (let column = 0; column < columns; column++)
      data[row * columns + column] = storage[start + column * columnStride]!
  }
  return { shape, data }
}

/**
 * @param use gets the saved object, with dictionaries as maps, and a way to read its tensors as float32
 * @param place what to call the file
 */
export async function torchLoad<Result>(
  path: string,
  place: string,
  use: (saved: unknown, read: (tensor: TorchTensor) => Promise<Values>) => Promise<Result>,
): Promise<Result> {
  try {
    return await withArchive(path, async (files) => {
      const byName = new Map(files.map((file) => [file.name.replace(/^[^/]*\//, ''), file]))
      const bytesOf = (name: string, most = mostBytes.pickle) => {
        const file = byName.get(name)
        if (!file) throw new Error(`it has no ${name}`)
        if (file.size > most) throw new Error(`its ${name} has more than ${Math.round(most / 2 ** 20)} MiB`)
        return readWhole(file)
      }
      if (byName.has('byteorder') && Buffer.from(await bytesOf('byteorder')).toString() !== 'little')
        throw new InputError(`${place} is big-endian. Load and save it again with PyTorch on a little-endian machine.`)

      let valuesLeft = unpackedSize(files) + mostSharedValues
      // Layers that were cut from one tensor share a storage, and come one after another.
      let open: { key: string; storage: Float32Array | Float64Array } | undefined
      return use(unpickle(await bytesOf('data.pkl'), place), async ({ view }) => {
        const [[, type, key], , shape] = view
        if (open?.key !== key) {
          open = { key, storage: decoders[type]!(await bytesOf(`data/${key}`, mostBytes.storage)) }
          valuesLeft -= open.storage.length / 4
        }
        if ((valuesLeft -= sizeOf(shape)) < 0) throw new Error('its tensors are far larger than the file')
        return gather(open.storage, view)
      })
    })
  } catch (error) {
    const fault = unreadable(path, error) as Error
    if (fault instanceof InputError) throw fault
    const cause =
      fault instanceof z.ZodError ? 'a tensor is not a vector or a matrix' : fault.message.replace(/\.$/, '')
    throw new InputError(
      `${place} cannot be read as a file of torch.save (${cause}). Download it again, or save it with PyTorch 1.6 or newer.`,
    )
  }
}
