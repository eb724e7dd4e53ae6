// Reads and writes safetensors without the product's code and without any check, so that tests can make faulty files.
import { readFileSync, writeFileSync } from 'node:fs'

export type RawTensors = Record<string, { dtype: string; shape: number[]; bytes: Buffer }>

export const float32 = (shape: number[], values: ArrayLike<number>) => ({
  dtype: 'F32',
  shape,
  bytes: Buffer.from(Float32Array.from(values).buffer),
})

export function withHeader(header: unknown, body: Buffer): Buffer {
  const json = Buffer.from(JSON.stringify(header))
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, body])
}

/** @param missing the size to declare for a tensor without bytes */
export function rawSafetensors(tensors: RawTensors, missing = 0): Buffer {
  let end = 0
  const header = Object.entries(tensors).map(([name, { dtype, shape, bytes }]) => [
    name,
    { dtype, shape, data_offsets: [end, (end += bytes.length || missing)] },
  ])
  return withHeader(Object.fromEntries(header), Buffer.concat(Object.values(tensors).map(({ bytes }) => bytes)))
}

export function readRaw(path: string): RawTensors {
  const file = readFileSync(path)
  const start = 8 + Number(file.readBigUInt64LE())
  const header = JSON.parse(file.toString('utf8', 8, start))
  delete header.__metadata__
  for (const tensor of Object.values<{ data_offsets: number[]; bytes: Buffer }>(header)) {
    tensor.bytes = file.subarray(...tensor.data_offsets.map((offset) => start + offset))
  }
  return header
}

export function editTensors(path: string, edit: (tensors: RawTensors) => unknown): void {
  const tensors = readRaw(path)
  edit(tensors)
  writeFileSync(path, rawSafetensors(tensors))
}
