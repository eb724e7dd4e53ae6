// The same archive, written: the few opcodes of pickle protocol 2 that tensors and plain data need.
import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { ZipFile } from 'yazl'
import { InputError } from '@shared/failure'
import type { ExportType } from '@shared/transports'
import { sizeOf } from '../../tensor/shape'
import type { Values } from '../stored'

/** Numbers are 32-bit integers. */
export type Saved = number | string | Values | Saved[] | Map<number | string, Saved>

const storageTypes = { float32: 'FloatStorage', float16: 'HalfStorage' }

const op = (codes: string) => Buffer.from(codes, 'latin1')
const join = (...parts: (Buffer | string)[]) =>
  Buffer.concat(parts.map((part) => (typeof part === 'string' ? op(part) : part)))
const int32 = (value: number) => Buffer.from(Int32Array.of(value).buffer)

const integer = (value: number) => join('J', int32(value))
const text = (value: string) => join('X', int32(Buffer.byteLength(value)), Buffer.from(value))
const tuple = (...items: Buffer[]) => join('(', ...items, 't')
const named = (module: string, name: string) => op(`c${module}\n${name}\n`)
const call = (callee: Buffer, ...args: Buffer[]) => join(callee, tuple(...args), 'R')

function tensor({ shape }: Values, key: number, type: ExportType): Buffer {
  const storage = [
    text('storage'),
    named('torch', storageTypes[type]),
    text(`${key}`),
    text('cpu'),
    integer(sizeOf(shape)),
  ]
  const strides = shape.map((_, axis) => sizeOf(shape.slice(axis + 1)))
  const [offset, requiresGrad, hooks] = [integer(0), op('\x89'), call(named('collections', 'OrderedDict'))]
  return call(
    named('torch._utils', '_rebuild_tensor_v2'),
    join(tuple(...storage), 'Q'),
    offset,
    tuple(...shape.map(integer)),
    tuple(...strides.map(integer)),
    requiresGrad,
    hooks,
  )
}

function narrow(data: Float32Array): Buffer {
  const overflow = data.find((value) => Math.abs(value) >= 65520)
  if (overflow === undefined) return Buffer.from(new Float16Array(data).buffer)
  throw new InputError(`The transport holds ${overflow}, and float16 ends at 65504. Export it in float32.`)
}

export async function torchSave(path: string, saved: Saved, type: ExportType): Promise<void> {
  const storages: Buffer[] = []
  const pickle = (value: Saved): Buffer => {
    if (typeof value === 'number') return integer(value)
    if (typeof value === 'string') return text(value)
    if (Array.isArray(value)) return join('](', ...value.map(pickle), 'e')
    if (value instanceof Map) return join('}(', ...[...value].flat().map(pickle), 'u')
    const { data } = value
    storages.push(type === 'float16' ? narrow(data) : Buffer.from(data.buffer, data.byteOffset, data.byteLength))
    return tensor(value, storages.length - 1, type)
  }
  const records = { 'data.pkl': join('\x80\x02', pickle(saved), '.'), byteorder: op('little'), version: op('3\n') }

  const zip = new ZipFile()
  const add = (name: string, bytes: Buffer) => zip.addBuffer(bytes, `archive/${name}`, { compress: false })
  for (const [name, bytes] of Object.entries(records)) add(name, bytes)
  storages.forEach((bytes, key) => add(`data/${key}`, bytes))
  zip.end()
  await pipeline(zip.outputStream, createWriteStream(path, { flush: true }))
}
