import { create, toBinary } from '@bufbuild/protobuf'
import {
  AttributeProto_AttributeType,
  ModelProtoSchema,
  TensorProto_DataLocation,
  TensorProto_DataType,
} from 'onnx-buf'
import type { Attributes, Feed, Program } from './program'

const { FLOAT, INT32, INT64 } = TensorProto_DataType
const dataTypes = { float32: FLOAT, int32: INT32, int64: INT64 }

/** The newest opset for which WebGPU has every kernel that we use. */
const opset = 21n

function attribute([name, value]: [string, Attributes[string]]) {
  const types = AttributeProto_AttributeType
  if (typeof value === 'number') return { name, type: types.INT, i: BigInt(value) }
  if (typeof value === 'string') return { name, type: types.STRING, s: new TextEncoder().encode(value) }
  if (Array.isArray(value)) return { name, type: types.INTS, ints: value.map(BigInt) }
  return { name, type: types.FLOAT, f: value.float }
}

function declare(name: string, elemType: number, rank: number) {
  const shape = { dim: Array.from({ length: rank }, () => ({})) }
  return { name, type: { value: { case: 'tensorType' as const, value: { elemType, shape } } } }
}

/** The program as an ONNX model. Each `builtIn` feed is an initializer, read from external data under its own name. */
export function encodeModel(program: Program, builtIn: readonly Feed[]): Uint8Array {
  const node = program.nodes.map(({ type, inputs, outputs, attributes }) => ({
    domain: type.split('.').slice(0, -1).join('.'),
    opType: type.split('.').at(-1),
    input: inputs,
    output: outputs,
    attribute: Object.entries(attributes).map(attribute),
  }))
  const initializer = [
    ...[...program.scalars].map(([name, value]) => ({ name, dataType: FLOAT, floatData: [value] })),
    ...[...program.axes].map(([name, axis]) => ({ name, dataType: INT64, dims: [1n], int64Data: [BigInt(axis)] })),
    ...builtIn.map(({ name, shape }) => ({
      name,
      dataType: FLOAT,
      dims: shape.map(BigInt),
      dataLocation: TensorProto_DataLocation.EXTERNAL,
      externalData: [{ key: 'location', value: name }],
    })),
  ]
  const input = program.feeds
    .filter((feed) => !builtIn.includes(feed))
    .map(({ name, type, shape }) => declare(name, dataTypes[type], shape.length))
  const output = program.outputs.map(({ name, rank }) => declare(name, FLOAT, rank))
  const model = create(ModelProtoSchema, {
    irVersion: 10n,
    opsetImport: [{ version: opset }, { domain: 'com.microsoft', version: 1n }],
    graph: { name: 'lensbench', node, initializer, input, output },
  })
  return toBinary(ModelProtoSchema, model)
}
